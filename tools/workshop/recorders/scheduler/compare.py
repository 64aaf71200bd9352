"""Compares a scheduler's output with recordings of real Spark.

compare(expected, actual, events) takes two "expect" objects and returns a
list of differences, empty when actual matches one of the runs that real Spark can produce.
"""

import sys
from collections.abc import Callable, Iterator, Sequence
from typing import Any

from recorders.cases import Json, show
from recorders.commands import compare_command

# Omitted effects are empty; omitted state is unchanged since the step before.
EFFECTS = ("created", "calls", "walks", "submitted", "ended", "removed", "answer")
STATE = ("waiting", "running", "failed", "mapOutputs", "epoch", "timers")
FIELDS = EFFECTS + STATE
INITIAL: Json = {"waiting": [], "running": [], "failed": [], "mapOutputs": {}, "epoch": 0, "timers": 0}


def compare(
    expected: Json, actual: Json, events: list[Json] | None = None, skip: Sequence[str] = ()
) -> list[str]:
    """The differences at the first step where actual leaves the closest real run."""
    closest: tuple[int, list[str]] | None = None
    try:
        got = _expand(actual["steps"] or [])
        for run in real_runs(expected):
            index, problems = _first_difference(_expand(run), got, skip)
            if not problems:
                return []
            if closest is None or (index, -len(problems)) > (closest[0], -len(closest[1])):
                closest = index, problems
    except (AttributeError, KeyError, TypeError) as error:
        return [f"malformed output ({type(error).__name__}: {error})"]
    assert closest is not None
    index, problems = closest
    event = f" {show(events[index])}" if events and index < len(events) else ""
    return [f"step {index}{event}: {problem}" for problem in problems]


def real_runs(expected: Json) -> Iterator[list[Json]]:
    """Yields the steps of the reference run, then those of each other sibling order."""
    yield expected["steps"]
    for other in expected.get("otherRuns", []):
        steps = [dict(step) for step in expected["steps"]]
        for index, orders in other["steps"].items():
            step = steps[int(index)]
            for field, names in orders.items():
                if field == "calls":
                    step[field] = names
                else:
                    by_name = {entry["stage"]: entry for entry in step[field]}
                    step[field] = [by_name[name] for name in names]
        yield steps


def _expand(steps: list[Json]) -> list[Json]:
    """Fills in omitted fields and sorts the sets. Null stands for empty."""
    state, full = dict(INITIAL), []
    for step in steps:
        for field in ("waiting", "running", "failed"):
            if field in step:
                state[field] = sorted(step[field] or [])
        for field in ("epoch", "timers"):
            state[field] = step.get(field, state[field])
        outputs = {**state["mapOutputs"], **(step.get("mapOutputs") or {})}
        state["mapOutputs"] = {id: row for id, row in outputs.items() if any(row or [])}
        full.append(
            {
                **state,
                "created": [
                    {"stage": entry["stage"], "parents": sorted(entry.get("parents") or [])}
                    for entry in step.get("created") or []
                ],
                "calls": step.get("calls") or [],
                "walks": step.get("walks") or {},
                "submitted": step.get("submitted") or [],
                "ended": step.get("ended") or {},
                "removed": sorted(step.get("removed") or []),
                "answer": step.get("answer") or {},
            }
        )
    return full


def _first_difference(want: Any, got: Any, skip: Sequence[str]) -> tuple[int, list[str]]:
    special: dict[str, Callable[[str, Any, Any], Iterator[str]]] = {
        "submitted": _task_sets,
        "answer": _answer,
        "walks": _by_key,
        "ended": _by_key,
        "mapOutputs": _by_key,
    }
    for index, (want_step, got_step) in enumerate(zip(want, got)):
        problems = [
            problem
            for field in FIELDS
            if field not in skip
            for problem in special.get(field, _equal)(field, want_step[field], got_step[field])
        ]
        if problems:
            return index, problems
    return min(len(want), len(got)), list(_equal("number of steps", len(want), len(got)))


def _equal(what: str, want: Any, got: Any) -> Iterator[str]:
    if want != got:
        yield f"{what}: expected {show(want)}, got {show(got)}"


def _list(what: str, want: Any, got: Any, any_order: bool = False) -> Iterator[str]:
    want, got = want or [], got or []
    if any_order:
        return _equal(f"{what} (any order)", sorted(want), sorted(got))
    return _equal(what, want, got)


def _by_key(what: str, want: Any, got: Any) -> Iterator[str]:
    for key in sorted({*want, *got}):
        yield from _equal(f"{what}[{key}]", want.get(key), got.get(key))


def _task_sets(what: str, want: Any, got: Any) -> Iterator[str]:
    want_stages, got_stages = ([entry["stage"] for entry in side] for side in (want, got))
    if want_stages != got_stages:
        yield from _equal(what, want_stages, got_stages)
        return
    for real, ours in zip(want, got):
        where = f"{what}[{real['stage']}]"
        for field in ("attempt", "kind", "partitions"):
            yield from _equal(f"{where}.{field}", real[field], ours.get(field))
        locs = ours.get("locs") or []
        yield from _equal(f"{where}.locs length", len(real["locs"]), len(locs))
        for partition, real_locs, our_locs in zip(real["partitions"], real["locs"], locs):
            yield from _list(
                f"{where}.locs of partition {partition}",
                real_locs,
                our_locs,
                partition in real.get("anyOrder", []),
            )


def _answer(what: str, want: Any, got: Any) -> Iterator[str]:
    for field in ("visited", "shuffles", "asked", "locs"):
        any_order = field == "shuffles" or (field == "locs" and want.get("anyOrder", False))
        yield from _list(f"{what}.{field}", want.get(field), got.get(field), any_order)


if __name__ == "__main__":
    sys.exit(compare_command(compare, list(FIELDS)))
