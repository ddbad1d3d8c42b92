"""Topics of a whole collection, and retrieval by them.

A build clusters a sample into a `model`, and keeps it in one of our `indices`, beside `rows` that
give each record's topics. Records are read in `slices`. Comparing each slice with its rows shows
what is left to do, whether in a build or after a later change, so no other state is kept.
"""
