"""The loop that works off jobs, and what each job does."""
