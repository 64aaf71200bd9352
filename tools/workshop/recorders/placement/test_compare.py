"""Shows that compare.py accepts the recordings and rejects deliberate changes. Needs no Spark."""

import json
import subprocess
import sys
import unittest
from collections.abc import Iterator
from typing import Any

from recorders.cases import TESTDATA, Json, read_lines, recorded
from recorders.placement.compare import FIELDS, compare

[NAMED] = TESTDATA.glob("placement/named.jsonl*")


def changed_steps(step: Json) -> Iterator[Json]:
    """Every way to drop, repeat, swap or alter one entry of a step."""
    for field, entries in step.items():
        for n, entry in enumerate(entries):
            before, after = entries[:n], entries[n + 1 :]
            yield {**step, field: before + after}
            yield {**step, field: before + [entry, entry] + after}
            if after:
                yield {**step, field: before + [after[0], entry] + after[1:]}
            for key, value in entry.items():
                other = value + (1 if isinstance(value, int) else "x")
                yield {**step, field: before + [{**entry, key: other}] + after}


def run(outputs: list[Json]) -> tuple[int, str]:
    result = subprocess.run(
        [sys.executable, "-m", "recorders.placement.compare", str(NAMED)],
        text=True,
        input="".join(json.dumps(line) + "\n" for line in outputs),
        capture_output=True,
    )
    return result.returncode, result.stdout.splitlines()[-1]


class CompareTest(unittest.TestCase):
    cases = read_lines(NAMED)

    def test_accepts_recordings_however_empty_fields_are_written(self) -> None:
        for case in recorded("placement"):
            empties: list[Json] = [{}, dict.fromkeys(FIELDS), {field: [] for field in FIELDS}, {"unknown": 1}]
            for empty in empties:
                steps = [{**empty, **step} for step in case["expect"]["steps"]]
                self.assertEqual(compare(case["expect"], {"steps": steps}), [], case["name"])

    def test_rejects_every_changed_entry(self) -> None:
        for case in self.cases:
            steps = case["expect"]["steps"]
            for n, step in enumerate(steps):
                for other in changed_steps(step):
                    problems = compare(case["expect"], {"steps": steps[:n] + [other] + steps[n + 1 :]})
                    self.assertTrue(problems and problems[0].startswith(f"step {n}"), (case["name"], other))

    def test_rejects_late_missing_extra_and_malformed_steps(self) -> None:
        for case in self.cases:
            steps = case["expect"]["steps"]
            wrong: list[Any] = [[{}] + steps[:-1], steps[:-1], steps + [{}], None, 7, [{"launched": [{}]}]]
            for other in wrong:
                self.assertTrue(compare(case["expect"], {"steps": other}), (case["name"], other))

    def test_skip_leaves_only_that_field_unchecked(self) -> None:
        expect = {"steps": [{"aborted": [{"stage": 0, "attempt": 0}]}]}
        self.assertFalse(compare(expect, {"steps": [{}]}, skip=["aborted"]))
        self.assertTrue(compare(expect, {"steps": [{}]}, skip=["launched"]))

    def test_command_line(self) -> None:
        total = len(self.cases)
        self.assertEqual(run(self.cases), (0, f"{total} passed, 0 failed"))
        self.assertEqual(run(self.cases[1:]), (1, f"{total - 1} passed, 1 failed"))
        idle = [
            {"name": case["name"], "expect": {"steps": [{}] * len(case["input"]["events"])}}
            for case in self.cases
        ]
        self.assertEqual(run(idle), (1, f"0 passed, {total} failed"))
