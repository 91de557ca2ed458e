"""Swiss crosstables and round-robin grids."""
