"""Compares a prediction with a recording of real Spark.

    python3 -m recorders.programs.compare EXPECTED.json ACTUAL.json

Everything must be equal except the stage ids, which may be any numbering that real Spark could
have produced (see docs/spark/program-recordings.md). Fields that the format does not define are ignored.
"""

import json
import sys
from collections.abc import Callable, Iterable
from functools import cmp_to_key
from pathlib import Path
from typing import Any

from recorders.cases import Json

StageKey = int | None  # A stage's shuffle id, or None for the result stage. Unique within a job.
Order = frozenset[tuple[int, int]]  # (a, b): shuffle a is visited before shuffle b.


def compare(expected: Json, actual: Json) -> list[str]:
    """Returns readable differences. An empty list means that the two agree."""
    try:
        differences = _diff(_canonical(expected), _canonical(actual), "")
        return differences or _check_numbering(expected["jobs"], actual["jobs"])
    except KeyError as error:
        return [f"malformed recording: missing field {error}"]
    except (AttributeError, TypeError, ValueError) as error:
        return [f"malformed recording: {error}"]


def _canonical(recording: Json) -> Json:
    """Keeps the defined fields, and names each stage by its shuffle instead of its id."""
    rdds = [(f"rdd {rdd['id']}", _rdd(rdd)) for rdd in recording["rdds"]]
    jobs = [(f"job {job['id']}", _job(job)) for job in recording["jobs"]]
    return _unique(rdds + jobs)


def _rdd(rdd: Json) -> Json:
    partitioner = rdd["partitioner"]
    return {
        **_pick(rdd, ["class", "partitions", "cached"], ["checkpoint"]),
        "partitioner": None if partitioner is None else _pick(partitioner, ["kind", "count"]),
        **{
            f"deps[{index}]": _pick(dep, ["kind", "parent"], ["shuffle", "mapSideCombine"])
            for index, dep in enumerate(rdd["deps"])
        },
    }


def _job(job: Json) -> Json:
    names = {stage["id"]: _stage_name(stage) for stage in job["stages"]}
    if len(names) != len(job["stages"]):
        raise ValueError(f"job {job['id']} uses a stage id twice")

    def describe(stage: Json) -> Json:
        return {
            **_pick(stage, ["kind", "rdd", "tasks", "skipped"]),
            "rdds": sorted(stage["rdds"]),
            "parents": sorted(names.get(p, f"unknown stage {p}") for p in stage["parents"]),
        }

    stages = _unique([(_stage_name(stage), describe(stage)) for stage in job["stages"]])
    return _pick(job, ["rdd", "partitions"]) | stages


def _stage_name(stage: Json) -> str:
    shuffle = stage.get("shuffle")
    return "result stage" if shuffle is None else f"stage of shuffle {shuffle}"


def _pick(item: Json, required: Iterable[str], optional: Iterable[str] = ()) -> Json:
    present = [*required, *(key for key in optional if item.get(key) is not None)]
    return {key: item[key] for key in present}


def _unique(items: list[tuple[str, Json]]) -> Json:
    result: Json = {}
    for name, item in items:
        if name in result:
            raise ValueError(f"{name} appears twice")
        result[name] = item
    return result


def _diff(expected: Any, actual: Any, path: str) -> list[str]:
    if not (isinstance(expected, dict) and isinstance(actual, dict)):
        wanted, got = json.dumps(expected), json.dumps(actual)
        return [] if wanted == got else [f"{path}: expected {wanted}, got {got}"]
    differences = []
    for key in expected | actual:
        where = f"{path}, {key}" if path else key
        if key not in actual:
            differences.append(f"{where}: missing, expected {json.dumps(expected[key])}")
        elif key not in expected:
            differences.append(f"{where}: unexpected {json.dumps(actual[key])}")
        else:
            differences += _diff(expected[key], actual[key], where)
    return differences


def _check_numbering(expected: list[Json], actual: list[Json]) -> list[str]:
    """Given equal stage graphs, checks that Spark could have handed out the actual stage ids."""
    first_ids = {job["id"]: min((s["id"] for s in job["stages"]), default=0) for job in expected}
    jobs = [(job, first_ids[job["id"]]) for job in actual if job["stages"]]
    if _some_order_fits(jobs, frozenset()):
        return []
    impossible = [
        f"job {job['id']}: Spark, starting at stage {first_id}, cannot number the stages this way: "
        + ", ".join(f"{stage['id']} = {_stage_name(stage)}" for stage in job["stages"])
        for job, first_id in jobs
        if not _some_order_fits([(job, first_id)], frozenset())
    ]
    return impossible or ["stage ids: two jobs visit the same sibling shuffles in opposite orders"]


class _Undecided(Exception):
    """The replay needs to know which of two shuffles (the arguments) comes first."""


def _some_order_fits(jobs: list[tuple[Json, int]], order: Order) -> bool:
    """Searches for one order of all shuffles that explains every job, deciding pairs on demand."""

    def before(a: int, b: int) -> int:
        if (a, b) not in order and (b, a) not in order:
            raise _Undecided(a, b)
        return -1 if (a, b) in order else 1

    for index, (job, first_id) in enumerate(jobs):
        try:
            if not _replay(job, first_id, lambda keys: sorted(keys, key=cmp_to_key(before))):
                return False
        except _Undecided as question:
            a, b = question.args
            choices = (_extend(order, a, b), _extend(order, b, a))
            return any(_some_order_fits(jobs[index:], choice) for choice in choices)
    return True


def _extend(order: Order, a: int, b: int) -> Order:
    """Adds "a before b" and all that follows from it."""
    earlier = {a} | {x for x, y in order if y == a}
    later = {b} | {y for x, y in order if x == b}
    return order | {(x, y) for x in earlier for y in later}


def _replay(job: Json, first_id: int, arrange: Callable[[list[int]], list[int]]) -> bool:
    """Creates the stages the way DAGScheduler does. True if each gets the id that `job` has."""
    key_of = {stage["id"]: stage.get("shuffle") for stage in job["stages"]}
    stages = {stage.get("shuffle"): stage for stage in job["stages"]}
    created: set[StageKey] = set()

    def parents(key: StageKey) -> list[int]:
        return arrange([key_of[parent] for parent in stages[key]["parents"]])

    def missing_ancestors(key: int) -> list[int]:
        found: list[int] = []
        visited: set[int] = set()
        stack = [key]
        while stack:
            current = stack.pop()
            if stages[current]["rdd"] not in visited:
                visited.add(stages[current]["rdd"])
                missing = [parent for parent in parents(current) if parent not in created]
                found += missing
                stack += missing
        return found[::-1]

    def get_or_create(key: int) -> bool:
        return key in created or (
            all(other in created or create(other) for other in missing_ancestors(key)) and create(key)
        )

    def create(key: StageKey) -> bool:
        if not all(get_or_create(parent) for parent in parents(key)):
            return False
        next_id = first_id + len(created)
        created.add(key)
        return bool(stages[key]["id"] == next_id)

    return create(None)


def main(arguments: list[str]) -> int:
    if len(arguments) != 2:
        print(__doc__, file=sys.stderr)
        return 2
    try:
        expected, actual = (json.loads(Path(name).read_bytes()) for name in arguments)
    except (OSError, ValueError) as error:
        print(f"cannot read a recording: {error}", file=sys.stderr)
        return 2
    differences = compare(expected, actual)
    for difference in differences:
        print(difference)
    return 1 if differences else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
