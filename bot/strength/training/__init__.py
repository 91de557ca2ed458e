"""Retrains and scores the model. Only this package reads rating tags, as the answers to learn."""
