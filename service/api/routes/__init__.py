"""Each module here registers its routes when it is imported."""
