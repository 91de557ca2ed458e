"""A game's way from its report to its last correction."""
