"""Finding a game: a challenge, a queue, or fair teams. Each ends in result buttons."""
