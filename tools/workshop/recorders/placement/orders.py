"""Renames executors, hosts and racks so that Spark's hash tables list them in a chosen order."""

import functools
import itertools

from recorders.cases import Json

BUCKETS = 16

Names = dict[str, list[str]]  # the labels of executors, hosts and racks


def names_in(scenario: Json) -> Names:
    """The labels that a scenario uses, by kind, ascending."""
    events, racks = scenario["events"], scenario.get("racks", {})
    specs = scenario["executors"] + [e["executor"] for e in events if e["op"] == "executorAdded"]
    places = [loc.split(":") for event in events for locs in event.get("locs", []) for loc in locs]
    return {
        "executors": sorted({s["id"] for s in specs} | {p[2] for p in places if p[0] == "executor"}),
        "hosts": sorted({s["host"] for s in specs} | {p[1] for p in places} | set(racks)),
        "racks": sorted(set(racks.values())),
    }


def aliases(names: Names) -> dict[str, str]:
    """Label to alias, such that each kind is walked in the order of its list in names."""
    if any(len(labels) > BUCKETS for labels in names.values()):
        raise ValueError(f"at most {BUCKETS} names of a kind can be ordered")
    if len(set[str]().union(*names.values())) < sum(map(len, names.values())):
        raise ValueError("one label is used for two kinds of thing")
    return {label: _alias(label, rank) for labels in names.values() for rank, label in enumerate(labels)}


@functools.cache
def _alias(label: str, bucket: int) -> str:
    """A name that lands in the given bucket, also after the table has doubled."""
    candidates = (f"{label}-{n}" for n in itertools.count())
    return next(name for name in candidates if _table_hash(name) % (2 * BUCKETS) == bucket)


def _table_hash(text: str) -> int:
    """The JVM's string hash with its upper half folded in, as Scala's mutable maps use it."""
    value = 0
    for char in text:
        value = (31 * value + ord(char)) % 2**32
    return value ^ value >> 16
