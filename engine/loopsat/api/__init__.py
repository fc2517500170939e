"""Every job, whole. A module has its verbs for one puzzle, and as run_NAME, its commands."""
