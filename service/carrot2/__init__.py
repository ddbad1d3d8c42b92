"""Carrot2's two interfaces, as adapters over POST /cluster's pipeline."""
