"""What becomes of each row of a file. A file has up to a million, so nothing here keeps an object for each."""
