"""Asks Spark's History Server about event logs.

    python3 -m recorders.eventlogs.server OUT FOLDER ...

For each folder NAME of one log it writes OUT/NAME.expected.json and, if there are queries, OUT/NAME.sql.json.
"""

import gzip
import json
import os
import shutil
import socket
import subprocess
import sys
import tempfile
import time
import urllib.request
from collections import Counter
from pathlib import Path
from typing import Any

from recorders.cases import Json, show
from recorders.spark import find_spark

JOB_FIELDS = """jobId name status stageIds numTasks numCompletedTasks numFailedTasks numKilledTasks
    numSkippedTasks numCompletedStages numFailedStages numSkippedStages""".split()
STAGE_FIELDS = """stageId attemptId name status numTasks numCompleteTasks numFailedTasks numKilledTasks rddIds
    inputRecords shuffleReadRecords shuffleWriteRecords""".split()
QUERY_FIELDS = "id status successJobIds failedJobIds runningJobIds nodes edges".split()


def ask(address: str) -> Any:
    with urllib.request.build_opener(urllib.request.ProxyHandler({})).open(address) as answer:
        return json.load(answer)


def offer(folder: Path, logs: Path) -> None:
    """Copies a log in a form that the server reads, which gzip and zip are not."""
    log = min(path for path in folder.iterdir() if path.suffix != ".zip")
    if log.is_dir():
        shutil.copytree(log, logs / log.name)
    elif log.suffix == ".gz":
        (logs / log.stem).write_bytes(gzip.decompress(log.read_bytes()))
    else:
        shutil.copy(log, logs)


def await_new(api: str, known: list[Json]) -> Json:
    for _ in range(600):
        try:
            if new := [app for app in ask(api) if app["id"] not in [old["id"] for old in known]]:
                return dict(new[0])
        except (OSError, ValueError):
            pass  # It is still starting.
        time.sleep(0.3)
    sys.exit("the History Server did not list the log")


def rows(items: list[Json]) -> str:
    return "[\n" + ",\n".join(map(show, items)) + "\n]"


def stage_row(stage: Json) -> Json:
    tasks = stage.get("tasks", {}).values()
    return {field: stage[field] for field in STAGE_FIELDS} | {
        "locality": Counter(task["taskLocality"] for task in tasks),
        "tasksByExecutor": Counter(task["executorId"] for task in tasks),
    }


def write(api: str, app: Json, out: Path, name: str) -> None:
    attempt = app["attempts"][0]
    address = f"{api}/{app['id']}/{attempt.get('attemptId', '')}".rstrip("/")
    about = {"id": app["id"], "name": app["name"], "sparkVersion": attempt["appSparkVersion"]}
    jobs = [{field: job[field] for field in JOB_FIELDS} for job in ask(f"{address}/jobs")]
    stages = [stage_row(stage) for stage in ask(f"{address}/stages?details=true")]
    jobs.sort(key=lambda job: job["jobId"])
    stages.sort(key=lambda stage: (stage["stageId"], stage["attemptId"]))
    about["completed"] = attempt["completed"]
    (out / f"{name}.expected.json").write_text(
        f'{{"app":{show(about)},\n"jobs":{rows(jobs)},\n"stages":{rows(stages)}}}\n'
    )
    if queries := ask(f"{address}/sql?planDescription=false&length=100000"):
        kept = [{field: query[field] for field in QUERY_FIELDS} for query in queries]
        (out / f"{name}.sql.json").write_text(rows(kept) + "\n")


def record(out: Path, folders: list[Path]) -> None:
    home = find_spark().home
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    api = f"http://127.0.0.1:{port}/api/v1/applications"
    with tempfile.TemporaryDirectory() as logs:
        settings = {"ui.port": port, "fs.logDirectory": f"file://{logs}", "fs.update.interval": "1s"}
        options = " ".join(f"-Dspark.history.{key}={value}" for key, value in settings.items())
        server = subprocess.Popen(
            [home / "bin/spark-class", "org.apache.spark.deploy.history.HistoryServer"],
            env=os.environ
            | {"SPARK_HOME": str(home), "SPARK_LOCAL_IP": "127.0.0.1", "SPARK_HISTORY_OPTS": options},
        )
        try:
            known: list[Json] = []
            for folder in folders:
                offer(folder, Path(logs))
                known.append(await_new(api, known))
                write(api, known[-1], out, folder.name)
        finally:
            server.kill()
            server.wait()


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    record(Path(sys.argv[1]), [Path(folder) for folder in sys.argv[2:]])
