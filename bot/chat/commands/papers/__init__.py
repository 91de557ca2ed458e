"""The official list and the awards."""
