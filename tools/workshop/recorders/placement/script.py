"""Writes a scenario event by event against the live scheduler, keeping track of what runs where."""

from typing import Any

from recorders.cases import Json
from recorders.placement.orders import aliases
from recorders.session import Session

# Scripts draw on these labels, so the tables can be put in order before the events are known.
LABELS = {
    "executors": [f"e{n}" for n in range(1, 10)],
    "hosts": [f"h{n}" for n in range(1, 10)],
    "racks": [f"r{n}" for n in range(1, 10)],
}


Task = tuple[int, int, int]  # stage, attempt, index


class Script:
    """Each event method returns the step that followed."""

    def __init__(self, spark: Session, executors: list[Json], **fields: Any) -> None:
        self.input: Json = {
            **{key: value for key, value in fields.items() if value},
            "executors": executors,
            "events": [],
        }
        self.executors = list(executors)
        self.running: dict[Task, str] = {}  # task -> executor id
        self._spark = spark
        spark.run(self.input, aliases=aliases(LABELS), taskOrder="ascending")

    def submit(
        self,
        stage: int,
        locs: list[list[str]],
        attempt: int = 0,
        priority: int = 0,
        kind: str = "ShuffleMapTask",
        **fields: Any,
    ) -> Json:
        return self._play(
            "submit", stage=stage, attempt=attempt, priority=priority, kind=kind, **fields, locs=locs
        )

    def advance(self, ms: int) -> Json:
        return self._play("advance", ms=ms)

    def offer(self) -> Json:
        return self._play("offer")

    def end(self, op: str, task: Task) -> Json:
        del self.running[task]
        return self._play(op, **dict(zip(("stage", "attempt", "index"), task)))

    def complete(self, stage: int, partition: int) -> Json:
        return self._play("partitionCompleted", stage=stage, partition=partition)

    def add(self, executor: Json) -> Json:
        self.executors.append(executor)
        return self._play("executorAdded", executor=executor)

    def lose(self, executor: str, **fields: Any) -> Json:
        self.executors = [spec for spec in self.executors if spec["id"] != executor]
        self.running = {task: where for task, where in self.running.items() if where != executor}
        return self._play("executorLost", executor=executor, **fields)

    def _play(self, op: str, **fields: Any) -> Json:
        event = {"op": op, **fields}
        self.input["events"].append(event)
        step = self._spark.step(event)
        for launch in step["launched"]:
            self.running[launch["stage"], launch["attempt"], launch["index"]] = launch["executor"]
        return step
