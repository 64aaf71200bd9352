"""Reads and writes files of cases: one {"name", "input", "expect"} object a line."""

import gzip
import json
import sys
from pathlib import Path
from typing import Any

Json = dict[str, Any]

TESTDATA = Path(__file__).resolve().parents[3] / "tests" / "conformance" / "testdata"


def read_lines(path: str | Path) -> list[Json]:
    """The objects of a .jsonl or .jsonl.gz file; "-" is standard input."""
    data = sys.stdin.buffer.read() if path == "-" else Path(path).read_bytes()
    if str(path).endswith(".gz"):
        data = gzip.decompress(data)
    return [json.loads(line) for line in data.splitlines() if line.strip()]


def recorded(recorder: str) -> list[Json]:
    """All the cases that the conformance tests keep of one recorder."""
    return [case for path in sorted((TESTDATA / recorder).glob("*.jsonl*")) for case in read_lines(path)]


def show(value: Any) -> str:
    return json.dumps(value, separators=(",", ":"))


def emit(**line: Any) -> None:
    print(show(line), flush=True)
