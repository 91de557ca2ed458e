"""The club's website. Importing this package loads nothing, so a bot that serves no pages stays small."""
