"""Checks that compare() accepts what it should and nothing else."""

import copy
import itertools
import json
import unittest
from collections.abc import Iterator
from typing import Any

from recorders.cases import TESTDATA, Json
from recorders.programs.compare import compare

CASES = TESTDATA / "programs"


def load(name: str) -> Json:
    recording: Json = json.loads((CASES / name).read_bytes())
    return recording


def mutations(node: Any) -> Iterator[str]:
    """Changes, then removes, each value in turn (in place), and restores it afterwards."""
    for key in list(node) if isinstance(node, dict) else range(len(node)):
        original = copy.copy(node)
        value = node[key]
        if isinstance(value, (dict, list)):
            yield from (f"{key}.{inner}" for inner in mutations(value))
        else:
            node[key] = changed(value)
            yield f"{key} changed"
        del node[key]
        yield f"{key} removed"
        node.clear()
        (node.update if isinstance(node, dict) else node.extend)(original)


def changed(value: Any) -> Any:
    if isinstance(value, bool):
        return not value
    return value + 1 if isinstance(value, int) else f"not {value}"


def renumberings(recording: Json, job: int) -> Iterator[Json]:
    """The recording under every permutation of one job's stage ids."""
    ids = [stage["id"] for stage in recording["jobs"][job]["stages"]]
    for permutation in itertools.permutations(ids):
        new_id = dict(zip(ids, permutation))
        result = copy.deepcopy(recording)
        for stage in result["jobs"][job]["stages"]:
            stage["id"] = new_id[stage["id"]]
            stage["parents"] = [new_id[parent] for parent in stage["parents"]]
        yield result


class CompareTest(unittest.TestCase):
    def test_every_recording_has_a_numbering_that_the_replay_explains(self) -> None:
        for path in CASES.glob("*.json"):
            self.assertEqual(compare(load(path.name), load(path.name)), [], path.name)

    def test_every_single_mutation_is_reported(self) -> None:
        for path in sorted(CASES.glob("*.json"))[::10]:  # A sample is enough, and quick.
            expected, actual = load(path.name), load(path.name)
            for mutation in mutations(actual):
                self.assertTrue(compare(expected, actual), f"{path.name}: {mutation}")
            self.assertEqual(actual, expected)

    def test_extra_fields_are_ignored(self) -> None:
        expected, actual = load("textbook-diagram.scala.json"), load("textbook-diagram.scala.json")
        rdd, job = actual["rdds"][1], actual["jobs"][0]
        for item in (actual, rdd, rdd["partitioner"], rdd["deps"][0], job, job["stages"][0]):
            item["note"] = "extra"
        self.assertEqual(compare(expected, actual), [])

    def test_only_sibling_order_is_free(self) -> None:
        # The counts of numberings that real Spark gave over repeated runs.
        for name, job, possible in [
            ("word-count.scala.json", 0, 1),
            ("textbook-diagram.scala.json", 0, 2),
            ("textbook-diagram-map-drops-partitioner.scala.json", 0, 2),  # 3 put parents first
            ("diamond.scala.json", 0, 2),
            ("cogroup.scala.json", 1, 6),
        ]:
            recording = load(name)
            accepted = [r for r in renumberings(recording, job) if not compare(recording, r)]
            self.assertEqual(len(accepted), possible, name)

    def test_later_jobs_keep_the_sibling_order(self) -> None:
        recording = load("join-then-two-actions.scala.json")
        accepted = [r for r in renumberings(recording, 1) if not compare(recording, r)]
        self.assertEqual(len(accepted), 1)
