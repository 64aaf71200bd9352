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
        self.launches: list[tuple[Task, str]] = []  # the running ones, each with its executor's id
        self.doomed: list[tuple[Task, str]] = []  # those that Spark has asked to be killed
        self._spark = spark
        spark.run(self.input, aliases=aliases(LABELS), taskOrder="ascending")

    @property
    def running(self) -> list[Task]:
        return [task for task, _ in self.launches]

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

    def end(self, op: str, task: Task, on: str | None = None, **fields: Any) -> Json:
        launch = next(launch for launch in self.launches if launch[0] == task and on in (None, launch[1]))
        named = self._name(*launch)
        self.launches.remove(launch)
        self.doomed = [other for other in self.doomed if other != launch]
        return self._play(op, **named, **fields)

    def heartbeat(self, task: Task, on: str, records: int) -> Json:
        return self._play("heartbeat", **self._name(task, on), records=records)

    def check_speculation(self) -> Json:
        return self._play("checkSpeculation")

    def _name(self, task: Task, on: str) -> Json:
        name: Json = dict(zip(("stage", "attempt", "index"), task))
        return name | {"on": on} if self.running.count(task) > 1 else name

    def complete(self, stage: int, partition: int) -> Json:
        return self._play("partitionCompleted", stage=stage, partition=partition)

    def add(self, executor: Json) -> Json:
        self.executors.append(executor)
        return self._play("executorAdded", executor=executor)

    def lose(self, executor: str, **fields: Any) -> Json:
        self.executors = [spec for spec in self.executors if spec["id"] != executor]
        self.launches = [launch for launch in self.launches if launch[1] != executor]
        self.doomed = [launch for launch in self.doomed if launch[1] != executor]
        return self._play("executorLost", executor=executor, **fields)

    def _play(self, op: str, **fields: Any) -> Json:
        event = {"op": op, **fields}
        self.input["events"].append(event)
        step = self._spark.step(event)
        for field, launches in ("launched", self.launches), ("killed", self.doomed):
            launches += [((t["stage"], t["attempt"], t["index"]), t["executor"]) for t in step[field]]
        return step
