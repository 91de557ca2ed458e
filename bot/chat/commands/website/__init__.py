"""The club's website, as organisers manage it."""
