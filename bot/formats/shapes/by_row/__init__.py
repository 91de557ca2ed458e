"""Tables with a row for each player or team in a game."""
