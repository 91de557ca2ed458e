"""Clients for Lichess and Chess.com."""
