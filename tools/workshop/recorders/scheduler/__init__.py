"""Records the DAGScheduler, event by event."""
