"""One file for each rating system, and the parts that several of them share."""
