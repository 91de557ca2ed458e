"""The kinds of jobs and subjects, which are stored under a name."""
