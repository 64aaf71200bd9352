"""Runs .scala and .py programs on real Spark and writes PROGRAM.json beside each.

A program with a folder named data beside it reads that, and what it prints is kept as PROGRAM.out.
"""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from recorders.spark import find_spark

HERE = Path(__file__).resolve().parent
SPARK_CONF = {
    "spark.master": "local[4]",
    "spark.driver.host": "localhost",
    "spark.driver.bindAddress": "127.0.0.1",
    "spark.ui.enabled": "false",
    "spark.plugins": "org.apache.spark.scheduler.stagewalk.ObserverPlugin",
    "spark.python.daemon.module": "recorders.programs.fast_daemon",
}
JAVA_OPTIONS = [
    "-XX:ActiveProcessorCount=4",  # So that local[*] means local[4] on every machine.
    "-XX:TieredStopAtLevel=1",  # This and the next only make short programs start faster.
    "-XX:+UseSerialGC",
    "-XX:ReservedCodeCacheSize=256m",
]


def record(programs: list[Path], out: Path | None) -> int:
    """Records all programs into one folder, or else each beside itself."""
    return record_into({program: out or program.parent for program in programs})


def record_into(folders: dict[Path, Path]) -> int:
    """Records each program into its folder, all in one JVM, and returns its exit status."""
    arguments = [str(path.resolve()) for pair in folders.items() for path in pair]
    return submit(HERE / "driver.py", arguments, SPARK_CONF, JAVA_OPTIONS)


def submit(driver: Path, arguments: list[str], conf: dict[str, str], java_options: list[str]) -> int:
    """Runs a script under spark-submit, in an empty folder, and returns its exit status."""
    spark = find_spark()
    command = [str(spark.home / "bin" / "spark-submit"), "--driver-memory", "3g"]
    command += ["--driver-class-path", str(spark.compile(HERE / "jvm"))]
    command += ["--driver-java-options", " ".join(java_options)]
    for key, value in conf.items():
        command += ["--conf", f"{key}={value}"]
    command += [str(driver), *arguments]

    with tempfile.TemporaryDirectory(prefix="stagewalk-") as scratch:
        work, log = Path(scratch, "work"), Path(scratch, "spark.log")
        work.mkdir()
        env = os.environ | {
            "SPARK_HOME": str(spark.home),
            "SPARK_LOCAL_IP": "127.0.0.1",
            "PYSPARK_PYTHON": spark.python,
            "PYSPARK_DRIVER_PYTHON": spark.python,
            "PYTHONPATH": str(HERE.parents[1]),
            "STAGEWALK_WORK_DIR": str(work),
        }
        with log.open("w") as stderr:
            status = subprocess.run(command, cwd=work, env=env, stderr=stderr).returncode
        if status != 0:
            tail = log.read_text(errors="replace").splitlines()[-15:]
            print("End of Spark's log:", *tail, sep="\n", file=sys.stderr)
    return status


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", nargs="+", type=Path, metavar="PROGRAM")
    parser.add_argument("--out", type=Path, help="write the recordings into this folder instead")
    args = parser.parse_args()
    for program in args.programs:
        if program.suffix not in (".scala", ".py") or not program.is_file():
            parser.error(f"not a .scala or .py file: {program}")
    return record(args.programs, args.out)


if __name__ == "__main__":
    sys.exit(main())
