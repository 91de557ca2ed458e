"""What organisers do about boosting."""
