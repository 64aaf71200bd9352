"""Makes the recordings in tests/conformance/testdata again, from real Spark."""

import argparse
import gzip
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from recorders import determinism, python_scripts, scala_scripts, sql_values
from recorders.cases import TESTDATA
from recorders.frames import record as frames
from recorders.programs import record
from recorders.spark import find_spark

FRAMES = TESTDATA / "frames"

# Each file of cases, with the command that prints it.
CASE_FILES = {
    "scheduler": {
        "named": "named",
        "random-healthy": "generate --seed 1",
        "random-faults": "generate --seed 1 --faults",
        "random-indeterminate": "generate --seed 1 --faults --indeterminate --count 40",
        "overlap": "generate_overlap --seed 1 --count 16",
        "map-stages": "generate_map_stages",
    },
    "placement": {
        "named": "named",
        "random": "generate --seed 1",
        "random-speculation": "generate --seed 1 --speculation --count 28",
        "pools": "generate_pools --seed 1 --count 12",
    },
}


def record_cases(recorder: str) -> None:
    for name, command in CASE_FILES[recorder].items():
        [target] = (TESTDATA / recorder).glob(f"{name}.jsonl*")
        print(f"recording {recorder}/{target.name}", flush=True)
        lines = subprocess.check_output([sys.executable, "-m", *f"recorders.{recorder}.{command}".split()])
        target.write_bytes(gzip.compress(lines, mtime=0) if target.suffix == ".gz" else lines)


def record_mappings() -> None:
    target = TESTDATA.parents[2] / "core/rdd/testdata/mappings.jsonl"
    script = Path(__file__).resolve().parent / "mappings/Mappings.scala"
    home = find_spark().home
    print(f"recording {target.name}", flush=True)
    with tempfile.TemporaryDirectory() as scratch:
        subprocess.run(
            [home / "bin/spark-shell", "--master", "local[1]", "-c", "spark.ui.enabled=false", "-I", script],
            env={**os.environ, "OUT": str(target), "SPARK_HOME": str(home), "SPARK_LOCAL_IP": "127.0.0.1"},
            stdin=subprocess.DEVNULL,
            cwd=scratch,
            check=True,
        )


def record_schemas() -> None:
    spark = find_spark()
    script = Path(__file__).resolve().parent / "schemas.py"
    print("recording core/sql/analysis/testdata/queries.txt", flush=True)
    with tempfile.TemporaryDirectory() as scratch:
        subprocess.run(
            [spark.python, "-P", script, TESTDATA.parents[2] / "core/sql/analysis/testdata/queries.txt"],
            env={**os.environ, "SPARK_HOME": str(spark.home), "SPARK_LOCAL_IP": "127.0.0.1"},
            cwd=scratch,
            check=True,
        )


def record_programs() -> int:
    """Records each program that has a recording beside it."""
    recordings = [*TESTDATA.rglob("*.scala.json"), *TESTDATA.rglob("*.py.json")]
    programs = sorted(recording.with_suffix("") for recording in recordings if recording.parent != FRAMES)
    return record.record([program for program in programs if program.exists()], out=None)


def record_lessons(prefix: str) -> int:
    """Records the programs of each lesson whose folder begins with prefix."""
    files = sorted((TESTDATA.parents[2] / "lessons").glob(f"{prefix}*/*"))
    programs = [file for file in files if file.suffix in (".scala", ".py")]
    return record.record_into({program: TESTDATA / "lessons" / program.parent.name for program in programs})


def main() -> int:
    everything = [*CASE_FILES, "mappings", "determinism", "python", "scala", "programs", "lessons"]
    everything += ["sql", "schemas", "frames"]
    parser = argparse.ArgumentParser(prog="recorders", description=__doc__)
    parser.add_argument("--only", choices=everything)
    parser.add_argument("--lesson", default="", metavar="NUMBER", help="only this lesson, such as 05")
    args = parser.parse_args()
    chosen = [args.only] if args.only else everything
    for recorder in CASE_FILES:
        if recorder in chosen:
            record_cases(recorder)
    if "mappings" in chosen:
        record_mappings()
    if "sql" in chosen:
        sql_values.record()
    if "determinism" in chosen:
        determinism.record()
    if "schemas" in chosen:
        record_schemas()
    if "python" in chosen:
        python_scripts.record()
    status = scala_scripts.record() if "scala" in chosen else 0
    if "frames" in chosen:
        status = frames.record(sorted([*FRAMES.glob("*.py"), *FRAMES.glob("*.scala")])) or status
    if "programs" in chosen:
        status = record_programs() or status
    return record_lessons(args.lesson) or status if "lessons" in chosen else status


if __name__ == "__main__":
    sys.exit(main())
