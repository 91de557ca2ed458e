"""What the official list reads."""
