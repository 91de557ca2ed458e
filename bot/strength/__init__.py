"""Estimates a chess player's strength from the moves of their games.

`analysis`, `features`, `model` and `training` load NumPy, and `moves` loads the move library. The bot
imports those only in a child process. The other modules are light.
"""
