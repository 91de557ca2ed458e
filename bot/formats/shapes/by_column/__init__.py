"""Tables with a column for each player, or turned on their side."""
