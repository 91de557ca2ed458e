"""Tables with a row for each player in a game."""
