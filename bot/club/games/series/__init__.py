"""Games that are played as a series, such as a best of 3."""
