"""Redis: bounded caches, and the board on which work is queued and followed.

It holds nothing that cannot be recomputed, and nothing in it is ever unpickled.
"""
