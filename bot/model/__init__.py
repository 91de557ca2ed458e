"""The values that every other part shares."""
