"""What a list of players brings besides start ratings."""
