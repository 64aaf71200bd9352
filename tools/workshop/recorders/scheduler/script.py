"""Writes a scenario event by event while the real scheduler plays along."""

from collections.abc import Callable
from typing import Any

from recorders.cases import Json
from recorders.scheduler.graphs import Graph
from recorders.session import Session


class Script:
    """Each event method returns the step that real Spark answered with."""

    def __init__(self, spark: Session, graph: Graph, executors: list[Json], **fields: Any) -> None:
        self.spark, self.graph = spark, graph
        self.input: Json = {**fields, "executors": executors, "rdds": graph.rdds, "events": []}
        self.state: Json = {}  # the last step
        self.latest: dict[str, Json] = {}  # stage name -> its newest task set
        self.job_count = 0
        spark.run(self.input, siblingOrder=list(range(graph.shuffle_count)))

    def play(self, op: str, **fields: Any) -> Json:
        event = {"op": op, **{key: value for key, value in fields.items() if value is not None}}
        self.input["events"].append(event)
        self.state = self.spark.step(event)
        self.latest.update({task_set["stage"]: task_set for task_set in self.state["submitted"]})
        return self.state

    def submit(self, rdd: int, partitions: list[int] | None = None, **fields: Any) -> Json:
        if partitions is None:
            partitions = list(range(self.graph.size(rdd)))
        self.job_count += 1
        return self.play("submitJob", job=self.job_count - 1, rdd=rdd, partitions=partitions, **fields)

    def submit_map_stage(self, shuffle: int) -> Json:
        self.job_count += 1
        return self.play("submitMapStage", job=self.job_count - 1, shuffle=shuffle)

    @property
    def submitted(self) -> list[tuple[str, int, list[int]]]:
        """(stage, attempt, partitions) of each task set that the last event submitted."""
        return [(t["stage"], t["attempt"], t["partitions"]) for t in self.state["submitted"]]

    @property
    def created(self) -> list[str]:
        return [entry["stage"] for entry in self.state["created"]]

    def on_task_set(self, op: str, stage: str, attempt: int | None = None, **fields: Any) -> Json:
        attempt = self.latest[stage]["attempt"] if attempt is None else attempt
        return self.play(op, stage=stage, attempt=attempt, **fields)

    def succeed(
        self,
        stage: str,
        partition: int,
        executor: str,
        attempt: int | None = None,
        sizes: list[int] | None = None,
    ) -> Json:
        return self.on_task_set(
            "taskSucceeded", stage, attempt, partition=partition, executor=executor, sizes=sizes
        )

    def finish(self, stage: str, *executors: str) -> Json:
        """Every task of the newest task set succeeds, on the given executors in turn."""
        executors = executors or ("e1",)
        for turn, partition in enumerate(self.latest[stage]["partitions"]):
            self.succeed(stage, partition, executors[turn % len(executors)])
        return self.state

    def fetch_fail(
        self,
        stage: str,
        partition: int,
        shuffle: int,
        map_index: int | None = None,
        executor: str | None = None,
        attempt: int | None = None,
    ) -> Json:
        return self.on_task_set(
            "fetchFailed",
            stage,
            attempt,
            partition=partition,
            shuffle=shuffle,
            mapIndex=map_index,
            executor=executor,
        )

    def lose(self, executor: str, worker_lost: bool = False) -> Json:
        return self.play("executorLost", executor=executor, workerLost=worker_lost or None)

    def cache(self, rdd: int, partition: int, executor: str) -> Json:
        return self.play("blockCached", rdd=rdd, partition=partition, executor=executor)

    def evict(self, rdd: int, partition: int, executor: str) -> Json:
        return self.play("blockEvicted", rdd=rdd, partition=partition, executor=executor)

    def timer(self) -> Json:
        return self.play("resubmitTimer")

    def shuffles_of(self, rdd: int) -> Json:
        return self.play("queryShuffleDependencies", rdd=rdd)["answer"]

    def locs_of(self, rdd: int, partition: int) -> Json:
        return self.play("queryPreferredLocs", rdd=rdd, partition=partition)["answer"]


Start = Callable[..., Script]  # Begins a named scenario's script, given more fields of its input.
