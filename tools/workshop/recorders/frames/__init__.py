"""Records the plans, jobs and stages of DataFrame and SQL programs."""
