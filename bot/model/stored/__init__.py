"""The kinds of jobs and subjects, which are stored under a name."""

# A family knows only the kinds that were loaded, and a worker loads no more than it needs.
from bot.model.stored import jobs, season_subjects, subjects  # noqa: F401
