"""Runs Scala scripts in the interpreter that ships in Spark, and writes SCRIPT.out beside each."""

import subprocess
from pathlib import Path

from recorders.spark import find_spark

HERE = Path(__file__).resolve().parent
SCRIPTS = HERE.parents[3] / "core/program/testdata/scala"
JAVA_OPTIONS = [
    "-Dfile.encoding=UTF-8",
    "-Duser.language=en",
    "-Duser.country=US",
    "-Duser.timezone=UTC",
    "-XX:TieredStopAtLevel=1",  # This and the next only make short runs faster.
    "-XX:+UseSerialGC",
]


def record(scripts: list[Path] | None = None) -> int:
    """Records the given scripts, or else the library's tests, in one JVM. Returns its exit status."""
    spark = find_spark()
    classpath = f"{spark.compile(HERE)}:{spark.classpath}"
    paths = scripts or sorted(SCRIPTS.glob("*.scala"))
    return subprocess.run(["java", *JAVA_OPTIONS, "-cp", classpath, "Scripts", *paths]).returncode
