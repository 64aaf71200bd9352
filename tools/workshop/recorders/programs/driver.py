"""Runs under spark-submit (see record.py). Arguments: pairs of program and output folder."""

import json
import os
import shutil
import sys
import time
from pathlib import Path
from typing import Any

from pyspark import SparkContext

from recorders.programs.inputs import create_inputs
from recorders.programs.layout import format_recording
from recorders.programs.runners import ScalaRunner, run_python


def empty_directory(directory: Path) -> None:
    for entry in directory.iterdir():
        if entry.is_dir() and not entry.is_symlink():
            shutil.rmtree(entry)
        else:
            entry.unlink()


def record_one(program: Path, out: Path, jvm_part: Any, scala: ScalaRunner) -> None:
    source = program.read_text(encoding="utf-8")
    work = Path(os.environ["STAGEWALK_WORK_DIR"])
    empty_directory(work)
    data = program.parent / "data"
    if data.is_dir():
        shutil.copytree(data, work / data.name)
    else:
        create_inputs(source, work)
    try:
        is_scala = program.suffix == ".scala"
        printed = scala.run(source) if is_scala else run_python(source, program.name)
    finally:
        recordings = json.loads(jvm_part.Observers.finish())
    if len(recordings) != 1:
        raise RuntimeError(f"expected one SparkContext, saw {len(recordings)}")
    out.mkdir(parents=True, exist_ok=True)
    (out / f"{program.name}.json").write_text(format_recording(recordings[0]), encoding="utf-8")
    if data.is_dir() or "toDebugString" in source:
        (out / f"{program.name}.out").write_text(printed, encoding="utf-8")


def main(arguments: list[str]) -> int:
    SparkContext._ensure_initialized()  # Connects to the JVM without creating a context.
    jvm: Any = SparkContext._jvm
    jvm_part = jvm.org.apache.spark.scheduler.stagewalk
    scala = ScalaRunner(jvm_part)
    failures = 0
    for program, out in zip(map(Path, arguments[::2]), map(Path, arguments[1::2])):
        start = time.monotonic()
        try:
            record_one(program, out, jvm_part, scala)
            print(f"ok   {program.name} ({time.monotonic() - start:.1f}s)", flush=True)
        except Exception as error:  # One bad program must not stop the others.
            failures += 1
            lines = [line for line in str(error).splitlines() if not line.startswith("\tat ")]
            print(f"FAIL {program.name}: {type(error).__name__}", *lines[:25], sep="\n", flush=True)
    return 1 if failures else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
