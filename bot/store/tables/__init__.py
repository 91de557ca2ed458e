"""The queries, one file for each topic."""
