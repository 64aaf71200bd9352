"""Runs under spark-submit (see record.py). Arguments: the kind, the folder of event logs, and any names."""

import json
import os
import shutil
import sys
import textwrap
from collections.abc import Callable
from pathlib import Path
from typing import Any

from pyspark import SparkContext

from recorders.cases import TESTDATA, Json, read_lines, show
from recorders.costs.events import shuffle_records, timings
from recorders.programs.driver import empty_directory
from recorders.programs.runners import ScalaRunner, run_python

COSTS = TESTDATA / "costs"
ROUNDS = 3  # After one more that only warms the JVM up.

Play = Callable[[str, str], list[Json]]  # from a program's name and text to its event log


def record_records(play: Play, names: list[str]) -> None:
    """Takes the programs that are there for the purpose, and those of the results that shuffle."""
    programs = [path for path in sorted((COSTS / "records").iterdir()) if path.suffix != ".jsonl"]
    for recording in sorted((TESTDATA / "results").glob("*.json")):
        if "ShuffleMap" in recording.read_text(encoding="utf-8") and "fails" not in recording.name:
            programs.append(recording.with_suffix(""))
    for program in programs:
        if not names or program.name in names:
            stages = shuffle_records(play(program.name, program.read_text(encoding="utf-8")))
            lines = "".join(show(stage) + "\n" for stage in stages)
            (COSTS / "records" / f"{program.name}.jsonl").write_text(lines, encoding="utf-8")


def in_turns(programs: list[Path]) -> str:
    """A Scala program that runs the others in turn, round after round, each as a job group."""
    text, turn = "", ""
    for number, program in enumerate(programs):
        body = textwrap.indent(program.read_text(encoding="utf-8"), "  ")
        text += f"def run{number}(): Unit = {{\n{body}}}\n"
        turn += f'System.gc(); sc.setJobGroup(s"{program.stem} $round", ""); run{number}()\n'
        turn += "sc.getPersistentRDDs.values.foreach(_.unpersist(blocking = true))\n"
    return f"{text}for (round <- 0 to {ROUNDS}) {{\n{turn}}}\n"


def record_timings(play: Play, names: list[str]) -> None:
    for folder in sorted((COSTS / "timings").iterdir()):
        if not names or folder.name in names:
            times = timings(play(f"{folder.name}.scala", in_turns(sorted(folder.glob("*.scala")))))
            lines = ",\n".join(f"  {show(name)}: {json.dumps(runs)}" for name, runs in times.items())
            (folder / "times.json").write_text(f"{{\n{lines}\n}}\n", encoding="utf-8")


def main(kind: str, logs: str, *names: str) -> None:
    SparkContext._ensure_initialized()  # Connects to the JVM without creating a context.
    jvm: Any = SparkContext._jvm
    jvm_part = jvm.org.apache.spark.scheduler.stagewalk
    scala, work = ScalaRunner(jvm_part), Path(os.environ["STAGEWALK_WORK_DIR"])

    def play(name: str, source: str) -> list[Json]:
        print(f"recording {name}", flush=True)
        empty_directory(work)
        empty_directory(Path(logs))
        shutil.copytree(TESTDATA / "results" / "data", work / "data")
        if name.endswith(".scala"):
            scala.run(source)
        else:
            run_python(source, name)
        jvm_part.Observers.finish()  # Stops the context, which closes its log.
        [log] = Path(logs).glob("local-*")
        return read_lines(log)

    {"records": record_records, "timings": record_timings}[kind](play, list(names))


if __name__ == "__main__":
    main(*sys.argv[1:])
