"""Pairings, tables and tie-breaks. Nothing here does I/O or reads a clock."""
