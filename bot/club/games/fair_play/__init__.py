"""Proof of a game, alerts about boosting, and voiding many games at once."""
