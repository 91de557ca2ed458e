"""Playoffs after the groups, and the cup that is played in one evening."""
