"""Compares event log summaries, and makes big logs for benchmarks."""
