"""The awards of a year, a past ranking or a season."""
