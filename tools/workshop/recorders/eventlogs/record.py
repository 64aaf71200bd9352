"""Runs small applications on real Spark, and stores their event logs without this machine's names.

    python3 -m recorders.eventlogs.record [NAME ...]

Then run recorders.eventlogs.server on the new folders, for what the History Server says of them.
"""

import getpass
import gzip
import json
import os
import re
import shutil
import socket
import subprocess
import sys
import tempfile
from pathlib import Path

from recorders.cases import TESTDATA, show
from recorders.spark import Installation, find_spark

# Each application's source. It is given its own name as an argument.
APPLICATIONS = {
    "join-changed": "join_changed.py",
    "join-multiplies": "join_multiplies.py",
    "skew": "skew.py",
    "skew-mended": "skew.py",
    "spill": "spill.py",
    "python-error": "python_error.py",
    "out-of-memory": "out_of_memory.py",
}
SETTINGS = {
    "spark.master": "local[2]",
    "spark.ui.enabled": "false",
    "spark.driver.host": "localhost",
    "spark.eventLog.enabled": "true",
    "spark.eventLog.compress": "false",
    "spark.eventLog.rolling.enabled": "false",
}
KEPT_SETTINGS = re.compile(r"spark\.(master|task\.|memory\.|executor\.memory|sql\.(shuffle|adaptive|auto))")
# One process runs them all, so that the JVM starts once.
DRIVER = """
import runpy, sys
for name, source in zip(sys.argv[1::2], sys.argv[2::2]):
    sys.argv = [source, name]
    runpy.run_path(source, run_name="__main__")
"""


def run(spark: Installation, names: list[str], scratch: Path) -> None:
    settings = {**SETTINGS, "spark.eventLog.dir": str(scratch / "logs")}
    options = " ".join(f"--conf {key}={value}" for key, value in settings.items())
    (scratch / "logs").mkdir()
    for name in names:
        shutil.copy(Path(__file__).parent / "sources" / APPLICATIONS[name], scratch)
    environment = {
        "PYSPARK_SUBMIT_ARGS": f"{options} pyspark-shell",
        "PYSPARK_PYTHON": spark.python,
        "SPARK_HOME": str(spark.home),
        "SPARK_LOCAL_IP": "127.0.0.1",
        "SPARK_SCALA_VERSION": "2.13",
        "SPARK_WORKER_DIR": str(scratch / "work"),
    }
    arguments = [word for name in names for word in (name, APPLICATIONS[name])]
    subprocess.run(
        [spark.python, "-c", DRIVER, *arguments], env=os.environ | environment, cwd=scratch, check=True
    )


def anonymous(line: str, places: dict[str, str]) -> str:
    event = json.loads(line)
    for key in event.keys() & {"Spark Properties", "modifiedConfigs"}:
        event[key] = {k: v for k, v in event[key].items() if KEPT_SETTINGS.match(k)}
    if event["Event"] == "SparkListenerEnvironmentUpdate":
        event = {k: v if k in ("Event", "Spark Properties") else {} for k, v in event.items()}
    if "Properties" in event:
        of_job = re.compile(r"callSite|spark\.(job|rdd|sql\.execution\.(root\.)?id)")
        event["Properties"] = {k: v for k, v in event["Properties"].items() if of_job.match(k)}
    if "User" in event:
        event["User"] = "user"
    text = show(event)
    for place, stand_in in places.items():
        text = re.sub(rf"(?<!\w){re.escape(place)}(?!\w)", stand_in, text)
    return text + "\n"


def record(names: list[str]) -> None:
    spark = find_spark()
    with tempfile.TemporaryDirectory() as scratch:
        run(spark, names, Path(scratch))
        places = {
            scratch: "/app",
            str(spark.home): "/opt/spark",
            str(Path(spark.python).parents[1]): "/opt/python",
            f"/home/{getpass.getuser()}": "/home/user",
            socket.gethostname(): "localhost",
        }
        for log in Path(scratch, "logs").glob("[!.]*"):
            text = "".join(anonymous(line, places) for line in log.read_text().splitlines())
            [name] = re.findall(r'"App Name":"([^"]*)"', text)
            folder = TESTDATA / "eventlogs" / f"{name}-4.1"
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir()
            (folder / f"{log.name}.gz").write_bytes(gzip.compress(text.encode(), mtime=0))


if __name__ == "__main__":
    record(sys.argv[1:] or list(APPLICATIONS))
