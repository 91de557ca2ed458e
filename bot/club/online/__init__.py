"""Results from Lichess and Chess.com."""
