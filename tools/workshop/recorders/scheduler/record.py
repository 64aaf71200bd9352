"""Records one scenario, with the orders that Spark leaves to hashing pinned."""

import sys

from recorders.cases import Json
from recorders.commands import record_command
from recorders.scheduler.compare import EFFECTS, INITIAL, STATE, compare
from recorders.scheduler.orders import sibling_orders
from recorders.session import OrderDependent, ScriptError, Session

IDENTITY_HASH_RUNS = 2


def record(spark: Session, scenario: Json) -> Json:
    """Plays a scenario under every sibling order and folds the runs into one "expect"."""
    targets = [event["rdd"] for event in scenario["events"] if event["op"] == "submitJob"]
    ascending, *others = sibling_orders(scenario["rdds"], targets)
    reference = spark.run(scenario, siblingOrder=ascending)

    other_runs: list[Json] = []
    for order in others:
        try:
            changes = _reorderings(reference, spark.run(scenario, siblingOrder=order))
        except ScriptError as error:
            raise OrderDependent(f"cannot be played in order {order}: {error}") from error
        if changes and all(changes != run["steps"] for run in other_runs):
            other_runs.append({"siblingOrder": order, "steps": changes})

    _mark_any_order(reference, spark.run(scenario, siblingOrder=ascending, reverseLocations=True))
    expect: Json = {"steps": _compact(reference)}
    if other_runs:
        expect["otherRuns"] = other_runs

    for _ in range(IDENTITY_HASH_RUNS):
        problems = compare(expect, {"steps": spark.run(scenario)})
        if problems:
            raise AssertionError(f"a real run is missing from the recording: {problems}")
    return expect


def _reorderings(reference: list[Json], run: list[Json]) -> Json:
    """The stage-name orders in which run differs from the reference, by step."""

    def by_stage(entries: list[Json]) -> Json:
        return {entry["stage"]: entry for entry in entries}

    changes: Json = {}
    for index, (want, got) in enumerate(zip(reference, run)):
        for field in (field for field in want if want[field] != got[field]):
            if field == "calls":
                names = got[field]
            elif field in ("created", "submitted") and by_stage(want[field]) == by_stage(got[field]):
                names = list(by_stage(got[field]))
            else:
                raise OrderDependent(f"step {index}: {field} depends on the sibling order")
            changes.setdefault(str(index), {})[field] = names
    return changes


def _mark_any_order(reference: list[Json], flipped: list[Json]) -> None:
    """Sorts and marks the location lists that came out of a hash table."""
    for step, other in zip(reference, flipped):
        for task_set, other_set in zip(step["submitted"], other["submitted"]):
            for partition, locs, other_locs in zip(
                task_set["partitions"], task_set["locs"], other_set["locs"]
            ):
                if locs != other_locs:
                    locs.sort()
                    task_set.setdefault("anyOrder", []).append(partition)
        if step.get("answer") != other.get("answer"):
            step["answer"]["locs"].sort()
            step["answer"]["anyOrder"] = True


def _compact(steps: list[Json]) -> list[Json]:
    """Leaves out empty effects and unchanged state."""
    before, compacted = INITIAL, []
    for step in steps:
        short = {field: step[field] for field in EFFECTS if step.get(field)}
        short.update({field: step[field] for field in STATE if step[field] != before[field]})
        short.pop("mapOutputs", None)
        outputs = {
            id: row
            for id, row in step["mapOutputs"].items()
            if row != before["mapOutputs"].get(id, [None] * len(row))
        }
        if outputs:
            short["mapOutputs"] = outputs
        compacted.append(short)
        before = step
    return compacted


if __name__ == "__main__":
    sys.exit(record_command("scheduler", record))
