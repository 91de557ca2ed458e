"""Ending a league's ranking: by an organiser, by the calendar, and taking that back."""
