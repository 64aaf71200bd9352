"""Compare `stagewalk log --json PATH` output with a NAME.expected.json.

    stagewalk log --json PATH | python3 -m recorders.eventlogs.compare NAME.expected.json -

Exit status: 0 same, 1 different, 2 unreadable input. As a library:
compare(expected, actual) returns a list of differences, empty when they agree.

Extra fields are ignored. Extra or repeated jobs and stage attempts are not, nor
are extra non-zero entries in a count map. The order of lists does not matter.
"""

import json
import sys
from collections.abc import Iterator
from typing import Any

from recorders.cases import Json

KEYS = {"jobs": ("jobId",), "stages": ("stageId", "attemptId")}
COUNT_MAPS = ("locality", "tasksByExecutor")
ID_LISTS = ("stageIds", "rddIds")


def _text(value: Any) -> str:
    return json.dumps(value, sort_keys=True)  # as text, so that true is not 1


def _normal(field: str, value: Any) -> str:
    if field in COUNT_MAPS and isinstance(value, dict):
        value = {k: n for k, n in value.items() if _text(n) != "0"}
    if field in ID_LISTS and isinstance(value, list):
        value = sorted(value, key=lambda v: (len(_text(v)), _text(v)))
    return _text(value)


def _fields(where: str, want: Any, got: Any) -> Iterator[str]:
    if not isinstance(got, dict):
        yield f"{where}: missing or not an object"
        return
    for field, value in want.items():
        if field not in got:
            yield f"{where}: {field} is missing"
        elif _normal(field, value) != _normal(field, got[field]):
            yield f"{where}: {field} should be {_text(value)}, is {_text(got[field])}"


def _rows(name: str, want: Any, got: Any) -> Iterator[str]:
    if not isinstance(got, list) or not all(isinstance(r, dict) for r in got):
        yield f"{name}: missing or not a list of objects"
        return

    def label(row: Json) -> str:
        return name[:-1] + " " + ".".join(_text(row.get(k)) for k in KEYS[name])

    left: dict[str, Json] = {}
    for row in got:
        if label(row) in left:
            yield f"{label(row)}: listed twice"
        left[label(row)] = row
    for row in want:
        yield from _fields(label(row), row, left.pop(label(row), None))
    for extra in left:
        yield f"{extra}: not expected"


def compare(expected: Json, actual: Any) -> list[str]:
    if not isinstance(actual, dict):
        return ["the output is not a JSON object"]
    found = list(_fields("app", expected["app"], actual.get("app")))
    for name in KEYS:
        found += _rows(name, expected[name], actual.get(name))
    return found


def _load(path: str) -> Any:
    if path == "-":
        return json.load(sys.stdin)
    with open(path, encoding="utf-8") as f:
        return json.load(f)


def main(args: list[str]) -> int:
    if len(args) != 2:
        print(__doc__, file=sys.stderr)
        return 2
    try:
        found = compare(_load(args[0]), _load(args[1]))
    except (OSError, ValueError, KeyError) as e:
        print(f"cannot compare: {e!r}", file=sys.stderr)
        return 2
    print("\n".join(found[:50] + [f"{len(found)} differences"]) if found else "ok")
    return 1 if found else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
