"""Rating systems and the replay. Nothing here does I/O or reads a clock."""
