"""From JSON and JSON Lines to tables. `tables` is the way in."""
