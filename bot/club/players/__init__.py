"""The roster: who is who, and what is kept about them."""
