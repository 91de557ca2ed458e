"""The rules of fair play, as functions of the record."""
