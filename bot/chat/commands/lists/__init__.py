"""Groups of players, and the menus of a leaderboard."""
