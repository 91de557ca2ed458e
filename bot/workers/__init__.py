"""Processes that take heavy work away from the one that answers Discord."""
