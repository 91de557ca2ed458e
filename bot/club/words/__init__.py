"""Games, ratings and settings in words."""
