"""How an interaction reaches its handler, and how a message reaches Discord."""
