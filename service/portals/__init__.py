"""Proposing and trying a declaration for an index that a portal already has."""
