"""Runs two programs, and writes the level of determinism of each RDD that they name to PROGRAM.levels."""

import os
import re
import subprocess
import tempfile
from pathlib import Path

from recorders.cases import TESTDATA
from recorders.spark import find_spark

# By suffix: what comes before the program, and a line that prints the level of the RDD called NAME.
LANGUAGES = {
    ".scala": (
        "",
        'println("level NAME " + NAME.getClass.getMethod("outputDeterministicLevel").invoke(NAME))',
    ),
    ".py": (
        "from pyspark import SparkContext\nsc = SparkContext()\n",
        'print("level NAME", NAME._jrdd.rdd().outputDeterministicLevel().toString())',
    ),
}


def record() -> None:
    spark = find_spark()
    env = {"SPARK_HOME": str(spark.home), "SPARK_LOCAL_IP": "127.0.0.1", "PYSPARK_PYTHON": spark.python}
    for suffix, (prelude, ask) in LANGUAGES.items():
        program = TESTDATA / "determinism" / f"operators{suffix}"
        print(f"recording determinism/{program.name}", flush=True)
        text = program.read_text()
        names = re.findall(r"^(?:val )?(\w+) = ", text, re.MULTILINE)
        launcher, flags = ("spark-shell", ["-I"]) if suffix == ".scala" else ("spark-submit", [])
        with tempfile.TemporaryDirectory() as scratch:
            script = Path(scratch, program.name)
            script.write_text(prelude + text + "".join(ask.replace("NAME", name) + "\n" for name in names))
            settings = ["--master", "local[1]", "-c", "spark.ui.enabled=false"]
            command = [str(spark.home / "bin" / launcher), *settings, *flags, str(script)]
            printed = subprocess.check_output(
                command, env=os.environ | env, stdin=subprocess.DEVNULL, cwd=scratch, text=True
            )
        levels = re.findall(r"^level (.*\n)", printed, re.MULTILINE)
        assert len(levels) == len(names), printed
        program.with_name(program.name + ".levels").write_text("".join(levels))


if __name__ == "__main__":
    record()
