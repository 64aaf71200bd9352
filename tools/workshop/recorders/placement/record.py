"""Records one scenario, with the orders that Spark leaves to hashing pinned."""

import random
import sys
from collections.abc import Iterator

from recorders.cases import Json
from recorders.commands import record_command
from recorders.placement.orders import Names, aliases, names_in
from recorders.session import OrderDependent, ScriptError, Session

PROBES = 24


def record(spark: Session, scenario: Json) -> Json:
    """Plays a scenario with every table in ascending order, then notes which orders mattered."""
    names = names_in(scenario)
    reference = spark.run(scenario, aliases=aliases(names), taskOrder="ascending")

    def differs(order: Names, task_order: str = "ascending", sort_racks: bool = False) -> bool:
        try:
            return (
                spark.run(scenario, aliases=aliases(order), taskOrder=task_order, sortRacks=sort_racks)
                != reference
            )
        except ScriptError:  # a later event names a task that this run did not launch
            return True

    others = list(_other_orders(names))
    if any(differs(order, sort_racks=True) for order in others):
        raise OrderDependent("the order of looking for work changes the result")
    matters = []
    if scenario.get("racks") and any(differs(order) for order in others):
        matters.append("hosts")
    if any(differs(names, task_order) for task_order in ("descending", "shuffled", "native")):
        matters.append("tasks")
    expect: Json = {"steps": [{field: value for field, value in step.items() if value} for step in reference]}
    if matters:
        expect["orderMatters"] = matters
    return expect


def _other_orders(names: Names) -> Iterator[Names]:
    """The reverse, rotations (so that each label comes first and last), then shuffles."""
    rng, longest = random.Random(0), max(map(len, names.values()))
    yield {kind: labels[::-1] for kind, labels in names.items()}
    for turn in range(1, longest):
        yield {kind: labels[turn:] + labels[:turn] for kind, labels in names.items()}
    for _ in range(PROBES - longest):
        yield {kind: rng.sample(labels, len(labels)) for kind, labels in names.items()}


if __name__ == "__main__":
    sys.exit(record_command("placement", record))
