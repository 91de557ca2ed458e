"""The ways in which the pages reach a visitor: served live, or as files."""
