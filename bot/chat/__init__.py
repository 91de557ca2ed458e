"""Discord only: commands, buttons, forms and cards."""
