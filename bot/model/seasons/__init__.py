"""A season, its rules, and how its fixtures were played."""
