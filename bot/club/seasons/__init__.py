"""Running a season, from sign-up to the next one."""
