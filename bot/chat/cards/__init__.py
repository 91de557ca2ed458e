"""What the bot shows: cards and forms."""
