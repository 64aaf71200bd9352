"""The shorthand in which the named scenarios are written."""

from collections.abc import Callable
from typing import Any

from recorders.cases import Json
from recorders.placement.script import Script, Task
from recorders.session import Session


class Story:
    """A Script in shorthand.

    Executor: "e1@h1", or "e1@h1*2" with two cores. Location: "h1", "e1@h1" or "hdfs:h1", joined
    by "+". Task: "2" (in stage 0, attempt 0) or "1.0/2". Outcomes, joined by ", ": "2 e1 NODE"
    for a launch, "resubmitted 2", "aborted 0.0", "straggler 2", "2 e1 NODE copy", "kill 2 e1".
    No outcome given means that nothing may happen.
    """

    def __init__(self, spark: Session, executors: str, **fields: Any) -> None:
        self.script = Script(spark, [_executor(text) for text in executors.split()], **fields)

    def submit(self, tasks: str, then: str = "", stage: int = 0, **fields: Any) -> None:
        """Tasks are separated by spaces; "-" has no preference."""
        locs = [[_location(text) for text in task.split("+") if text != "-"] for task in tasks.split()]
        _check(self.script.submit(stage, locs, **fields), then)

    def advance(self, ms: int) -> None:
        _check(self.script.advance(ms), "")

    def offer(self, then: str = "", after: int = 0) -> None:
        if after:
            self.advance(after)
        _check(self.script.offer(), then)

    def succeed(self, task: int | str, then: str = "", **fields: Any) -> None:
        _check(self.script.end("taskSucceeded", _task(task), **fields), then)

    def fail(self, task: int | str, then: str = "", **fields: Any) -> None:
        _check(self.script.end("taskFailed", _task(task), **fields), then)

    def die(self, task: int | str, then: str = "") -> None:
        """The task reports that it has been killed."""
        _check(self.script.end("taskKilled", _task(task)), then)

    def heartbeat(self, task: int | str, on: str, records: int) -> None:
        _check(self.script.heartbeat(_task(task), on, records), "")

    def speculate(self, then: str = "", after: int = 0) -> None:
        if after:
            self.advance(after)
        _check(self.script.check_speculation(), then)

    def fail_fetch(self, task: int | str, then: str = "") -> None:
        _check(self.script.end("fetchFailed", _task(task)), then)

    def complete(self, partition: int) -> None:
        _check(self.script.complete(0, partition), "")

    def add(self, executor: str, then: str = "") -> None:
        _check(self.script.add(_executor(executor)), then)

    def lose(self, executor: str, then: str = "", **fields: Any) -> None:
        _check(self.script.lose(executor, **fields), then)


Start = Callable[..., Story]  # Begins a story, given its executors and more fields of its input.


def _executor(text: str) -> Json:
    place, _, cores = text.partition("*")
    name, host = place.split("@")
    return {"id": name, "host": host, "cores": int(cores or 1)}


def _location(text: str) -> str:
    if "@" in text:
        name, host = text.split("@")
        return f"executor:{host}:{name}"
    return text if ":" in text else f"host:{text}"


def _task(text: int | str) -> Task:
    task_set, _, index = str(text).rpartition("/")
    stage, attempt = (task_set or "0.0").split(".")
    return int(stage), int(attempt), int(index)


def _check(step: Json, wanted: str) -> None:
    def name(task: Json) -> str:
        return f"{task['stage']}.{task['attempt']}/{task['index']}".removeprefix("0.0/")

    seen = ", ".join(
        [
            *(f"resubmitted {name(task)}" for task in step["resubmitted"]),
            *(f"aborted {entry['stage']}.{entry['attempt']}" for entry in step["aborted"]),
            *(f"straggler {name(task)}" for task in step["speculatable"]),
            *(f"kill {name(task)} {task['executor']}" for task in step["killed"]),
            *(
                f"{name(task)} {task['executor']} {task['locality'].split('_')[0]}"
                + (" copy" if task.get("speculative") else "")
                for task in step["launched"]
            ),
        ]
    )
    assert seen == wanted, f"Spark gave {seen!r}, the scenario says {wanted!r}"
