"""Asks real Spark what it does, for the conformance tests. See docs/spark/README.md."""
