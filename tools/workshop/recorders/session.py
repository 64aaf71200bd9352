"""Talks to a recorder's Scala part, which plays scenarios in one long-lived JVM (jvm/Protocol.scala)."""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import IO, Any

from recorders.cases import Json
from recorders.spark import find_spark

OPENED_PACKAGES = ["java.lang", "java.lang.invoke", "java.nio", "java.util", "sun.nio.ch"]


class ScriptError(Exception):
    """The real scheduler could not play the script."""


class OrderDependent(Exception):
    """The result depends on the order of a hash table, so no one recording is right."""


class Session:
    """Steps come back in full, with every field present."""

    def __init__(self, requests: IO[str], replies: IO[str]) -> None:
        self._requests, self._replies = requests, replies

    def run(self, scenario: Json, **luck: Any) -> list[Json]:
        """Plays a scenario's input on a fresh scheduler. `luck` pins what Spark leaves to chance."""
        return self._ask(input=scenario, events=scenario["events"], **luck)

    def step(self, event: Json) -> Json:
        """Plays one more event on the scheduler of the last run."""
        return self._ask(events=[event])[0]

    def _ask(self, **request: Any) -> list[Json]:
        print(json.dumps(request), file=self._requests, flush=True)
        line = self._replies.readline()
        if not line:
            sys.exit("the recorder's JVM ended unexpectedly")
        reply = json.loads(line)
        if "error" in reply:
            raise ScriptError(reply["error"])
        return reply["steps"]


@contextmanager
def start_session(recorder: str) -> Iterator[Session]:
    """Starts the JVM of the recorder "scheduler" or "placement"."""
    here, spark = Path(__file__).resolve().parent, find_spark()
    classes = spark.compile(here / "jvm", here / recorder / "jvm")
    command = ["java", "-Xmx1g", "-XX:+UseSerialGC"]
    command += [f"--add-opens=java.base/{name}=ALL-UNNAMED" for name in OPENED_PACKAGES]
    command += [f"-Dlog4j2.configurationFile={here / recorder / 'log4j2.properties'}"]
    command += ["-cp", f"{classes}{os.pathsep}{spark.classpath}", "org.apache.spark.scheduler.Recorder"]
    env = os.environ | {"SPARK_LOCAL_IP": "127.0.0.1", "SPARK_LOCAL_HOSTNAME": "localhost"}
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, env=env, text=True) as jvm:
        assert jvm.stdin and jvm.stdout
        yield Session(jvm.stdin, jvm.stdout)
