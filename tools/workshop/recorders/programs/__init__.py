"""Records the RDDs, jobs and stages of whole programs."""
