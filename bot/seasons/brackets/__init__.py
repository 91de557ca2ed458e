"""Brackets as data: `plan` says what one is, `shapes` draws them up, and `course` follows one through a season."""
