"""A player's strength from the moves of their games, and a start rating made from it."""
