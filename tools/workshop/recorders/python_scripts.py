"""Writes what CPython prints for each script that tests Stagewalk's Python library, beside the script."""

import os
import subprocess
import sys

from recorders.cases import TESTDATA

SCRIPTS = TESTDATA.parents[2] / "core/program/testdata/python"


def record() -> None:
    python = os.environ.get("PYSPARK_PYTHON", sys.executable)
    version = subprocess.check_output([python, "--version"], text=True).strip()
    if not version.startswith("Python 3.12."):
        sys.exit(f"The scripts need Python 3.12, and {python} is {version}. Set PYSPARK_PYTHON.")
    for script in sorted(SCRIPTS.glob("*.py")):
        print(f"recording python/{script.name}", flush=True)
        # -P keeps a script such as numbers.py from standing in for the module of that name.
        printed = subprocess.check_output(
            [python, "-P", "-W", "ignore", script],
            env={**os.environ, "PYTHONHASHSEED": "0", "PYTHONUTF8": "1", "TZ": "UTC"},
        )
        script.with_name(script.name + ".out").write_bytes(printed)
