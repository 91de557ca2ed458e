"""Who earns which award. No I/O, no clock."""
