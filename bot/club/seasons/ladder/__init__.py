"""A challenge ladder: opening it, its challenges, and what it does by itself."""
