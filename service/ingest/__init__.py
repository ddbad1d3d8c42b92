"""Fills and manages collections. docs/indexing.md gives the rules that this package keeps."""
