"""What members look at. Nothing here changes the record."""
