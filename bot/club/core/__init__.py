"""What every use case builds on: the actor, the record, previews and look-ups."""
