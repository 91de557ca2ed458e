"""The cards of groups, and what a filter adds to a leaderboard."""
