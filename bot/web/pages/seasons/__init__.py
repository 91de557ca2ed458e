"""The pages of seasons and of events, which share their tables, pairings and crosstables."""
