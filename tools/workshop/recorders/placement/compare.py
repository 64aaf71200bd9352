"""Compares a task placer's output with recordings of real Spark.

compare(expected, actual, events) takes two "expect" objects and returns a
list of differences, empty when they agree.
"""

import sys
from collections.abc import Sequence

from recorders.cases import Json, show
from recorders.commands import compare_command

# Each field of a step is an ordered list of objects, compared on these keys.
FIELDS = {
    "launched": ("stage", "attempt", "index", "executor", "locality", "speculative"),
    "resubmitted": ("stage", "attempt", "index"),
    "aborted": ("stage", "attempt"),
    "speculatable": ("stage", "attempt", "index"),
    "killed": ("stage", "attempt", "index", "executor"),
}
OPTIONAL = {"speculative": False}


def compare(
    expected: Json, actual: Json, events: list[Json] | None = None, skip: Sequence[str] = ()
) -> list[str]:
    """The differences at the first step where actual leaves the recording."""
    want = _rows(expected["steps"], skip)
    try:
        got = _rows(actual["steps"] or [], skip)
    except (AttributeError, KeyError, TypeError) as error:
        return [f"malformed output ({type(error).__name__}: {error})"]
    for index, (real, ours) in enumerate(zip(want, got)):
        if real != ours:
            event = f" {show(events[index])}" if events else ""
            return [
                f"step {index}{event}: {field}: expected {show(real[field])}, got {show(ours[field])}"
                for field in real
                if real[field] != ours[field]
            ]
    if len(want) != len(got):
        return [f"number of steps: expected {len(want)}, got {len(got)}"]
    return []


def _rows(steps: list[Json], skip: Sequence[str]) -> list[Json]:
    """Each step as field to rows of values. An omitted or null field is empty."""
    return [
        {
            field: [[(OPTIONAL | entry)[key] for key in keys] for entry in (step or {}).get(field) or []]
            for field, keys in FIELDS.items()
            if field not in skip
        }
        for step in steps
    ]


if __name__ == "__main__":
    sys.exit(compare_command(compare, list(FIELDS)))
