"""The commands that find a game."""
