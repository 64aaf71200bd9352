"""Shows that compare.py accepts every real run and rejects mutated recordings. Needs no Spark."""

import copy
import random
import unittest
from collections.abc import Iterator
from typing import Any

from recorders.cases import Json, recorded
from recorders.scheduler.compare import compare, real_runs

CASES = recorded("scheduler")
SETS = {"waiting", "running", "failed", "removed", "parents", "shuffles"}
MUTANTS_PER_CASE = 40


def nodes(value: Any, path: tuple[Any, ...] = ()) -> Iterator[tuple[tuple[Any, ...], Any]]:
    """Every (path, value) below a JSON value, except the anyOrder annotations."""
    if isinstance(value, (dict, list)):
        for key, child in value.items() if isinstance(value, dict) else enumerate(value):
            if key != "anyOrder":
                yield (*path, key), child
                yield from nodes(child, (*path, key))


def at(value: Any, path: tuple[Any, ...]) -> Any:
    for key in path:
        value = value[key]
    return value


def replaced(steps: list[Json], path: tuple[Any, ...], value: Any) -> list[Json]:
    steps = list(steps)
    steps[path[0]] = copy.deepcopy(steps[path[0]])
    at(steps, path[:-1])[path[-1]] = value
    return steps


def is_unordered(steps: list[Json], path: tuple[Any, ...]) -> bool:
    if path[-1] in SETS:
        return True
    if path[1:] == ("answer", "locs"):
        return at(steps, path[:-1]).get("anyOrder", False)
    if len(path) == 5 and path[1] == "submitted" and path[3] == "locs":
        task_set = at(steps, path[:3])
        return task_set["partitions"][path[4]] in task_set.get("anyOrder", [])
    return False


def mutations(steps: list[Json]) -> Iterator[tuple[tuple[Any, ...], Any]]:
    """(path, wrong value): a changed scalar, a missing key, a shorter, longer or reversed list."""
    for path, value in nodes(steps):
        if isinstance(value, dict):
            for gone in (key for key in value if value[key] and key != "anyOrder"):
                yield path, {key: child for key, child in value.items() if key != gone}
        elif isinstance(value, list):
            yield path, value + (value[:1] or ["extra"])
            if value:
                yield path, value[1:]
            if value != value[::-1] and not is_unordered(steps, path):
                yield path, value[::-1]
        else:
            yield path, value + 1 if isinstance(value, int) else f"{value}x"


def still_all_lost(steps: list[Json], path: tuple[Any, ...], value: Any) -> bool:
    """Rows of mapOutputs that hold no output mean the same at any length."""
    return len(path) == 3 and path[1] == "mapOutputs" and not any(value + at(steps, path))


class CompareTest(unittest.TestCase):
    def test_accepts_every_real_run(self) -> None:
        self.assertTrue(CASES)
        for case in CASES:
            for steps in real_runs(case["expect"]):
                self.assertEqual(compare(case["expect"], {"steps": steps}), [], case["name"])

    def test_accepts_reordered_sets_and_extra_fields(self) -> None:
        for case in CASES:
            steps = copy.deepcopy(case["expect"]["steps"])
            for path, value in list(nodes(steps)):
                if isinstance(value, list) and is_unordered(steps, path):
                    value.reverse()
            for step in steps:
                for entry in [step, *step.get("created", []), *step.get("submitted", [])]:
                    entry["note"] = 1
            self.assertEqual(compare(case["expect"], {"steps": steps, "note": 1}), [], case["name"])

    def test_rejects_mutants(self) -> None:
        rng, tried = random.Random(0), 0
        for case in CASES:
            steps, real = case["expect"]["steps"], list(real_runs(case["expect"]))
            candidates = [m for m in mutations(steps) if not still_all_lost(steps, *m)]
            for path, value in rng.sample(candidates, min(len(candidates), MUTANTS_PER_CASE)):
                mutant = replaced(steps, path, value)
                if mutant not in real:
                    tried += 1
                    self.assertTrue(compare(case["expect"], {"steps": mutant}), (case["name"], path, value))
            for malformed in (steps[:-1], steps + [{}], None, "text"):
                self.assertTrue(compare(case["expect"], {"steps": malformed}), case["name"])
        self.assertGreater(tried, len(CASES))

    def test_rejects_a_blend_of_two_real_runs(self) -> None:
        blends = 0
        for case in CASES:
            runs = list(real_runs(case["expect"]))
            for other in case["expect"].get("otherRuns", [])[:1]:
                cut = min(map(int, other["steps"])) + 1
                blend = runs[1][:cut] + runs[0][cut:]
                if blend not in runs:
                    blends += 1
                    self.assertTrue(compare(case["expect"], {"steps": blend}), case["name"])
        self.assertGreater(blends, 0)
