"""Which collections exist, and how each one's fields lie in the engine."""
