"""Tables, PGN and TRF to games and back."""
