"""Shows that the comparer notices each spoiled field and row, and nothing else."""

import copy
import json
import unittest
from typing import Any

from recorders.cases import TESTDATA
from recorders.eventlogs.compare import KEYS, compare

EXPECTED = json.loads((TESTDATA / "eventlogs" / "lost-executor-4.1.expected.json").read_bytes())


def spoiled(value: Any) -> Any:
    if isinstance(value, dict):
        return {**value, "other": 1}
    if isinstance(value, bool):
        return not value
    return value + {int: 1, str: "x", list: [-1]}[type(value)]


class CompareTest(unittest.TestCase):
    def test_notices_a_changed_or_missing_field_but_not_an_added_one(self) -> None:
        got = copy.deepcopy(EXPECTED)
        for row in [got["app"], *got["jobs"], *got["stages"]]:
            for field, value in list(row.items()):
                row[field] = spoiled(value)
                self.assertTrue(compare(EXPECTED, got), f"changed {field}")
                del row[field]
                self.assertTrue(compare(EXPECTED, got), f"dropped {field}")
                row[field] = value
            row["addedField"] = 1
        self.assertEqual(compare(EXPECTED, got), [])

    def test_notices_the_wrong_rows_but_not_their_order(self) -> None:
        for name, keys in KEYS.items():
            rows = EXPECTED[name]
            for wrong in (rows[1:], rows + rows[:1], [*rows, {**rows[0], keys[0]: -1}]):
                self.assertTrue(compare(EXPECTED, {**EXPECTED, name: wrong}), name)
            self.assertEqual(compare(EXPECTED, {**EXPECTED, name: rows[::-1]}), [])
