"""Lengths of time in seconds, to add to a Unix time. A club's calendar day may be an hour shorter or longer."""

HOUR = 3600
DAY = 24 * HOUR
