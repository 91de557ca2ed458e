"""Narrower lists of one rating: groups of players, spans of time, and the filter that joins them."""
