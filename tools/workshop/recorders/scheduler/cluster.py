"""A pretend cluster that draws each next event from those possible at that moment."""

import random
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from recorders.cases import Json
from recorders.scheduler.graphs import Graph, parent_partitions
from recorders.scheduler.script import Script
from recorders.session import Session

Option = tuple[float, Callable[[], object]]  # a weight and an action
Fetch = tuple[str, int]  # a shuffle and one of its partitions


@dataclass
class TaskSet:
    stage: str
    attempt: int
    rdd: int
    open: list[int]  # partitions whose task can still report
    inputs: Json  # the map outputs as they were at submission
    done: dict[int, str] = field(default_factory=dict)  # partition -> executor
    rerun: set[int] = field(default_factory=set)  # tasks that had to start over
    zombie: bool = False  # launches nothing more
    killed: bool = False  # its stage is gone


class Cluster(Script):
    def __init__(
        self,
        spark: Session,
        graph: Graph,
        executors: list[Json],
        rng: random.Random,
        targets: list[int],
        faults: int,
        **fields: Any,
    ) -> None:
        super().__init__(spark, graph, executors, **fields)
        self.rng, self.targets, self.faults = rng, list(targets), faults
        self.healthy = not faults
        self.hosts = {executor["id"]: executor["host"] for executor in executors}
        self.alive = list(self.hosts)
        self.task_sets: list[TaskSet] = []
        self.jobs: list[int] = []
        self.cached: list[tuple[int, int, str]] = []  # RDD, partition, executor
        self.sizes: dict[tuple[str, int], list[int]] = {}
        self.stage_rdds = {
            f"shuffle:{dep['shuffle']}": dep["rdd"]
            for rdd in graph.rdds
            for dep in rdd.get("deps", [])
            if dep["kind"] == "shuffle"
        }
        self.sized = {
            f"shuffle:{rdd['deps'][0]['shuffle']}": rdd["partitions"]
            for rdd in graph.rdds
            if rdd.get("shuffleLocality")
        }
        self.overlap = rng.choice([0.02, 0.3, 1.5])
        self.flaky = faults and rng.random() < 0.15  # fetches fail again and again

    def run(self, max_events: int) -> None:
        """Plays until nothing is left to do, or until the script is long enough."""
        self.start_job()
        while len(self.input["events"]) < max_events:
            progress = self.progress()
            if not progress:
                break
            weights, actions = zip(*progress, *self.distractions())
            self.rng.choices(actions, weights)[0]()

    def progress(self) -> list[Option]:
        """(weight, action) for everything that moves a job forward."""
        options: list[Option] = []
        if self.targets:
            options.append((self.overlap if self.jobs else 10, self.start_job))
        if self.state["timers"]:
            options.append((6, self.timer))
        for task_set in self.task_sets:
            for partition in task_set.open:
                weight = 1 if task_set.zombie else 6 / len(task_set.open)
                options += self.task_options(task_set, partition, weight)
        return options

    def task_options(self, task_set: TaskSet, partition: int, weight: float) -> list[Option]:
        blocks = [] if self.healthy or task_set.killed else self.fetches(task_set, partition)
        lost = [
            (shuffle, index) for shuffle, index in blocks if self.state["mapOutputs"][shuffle][index] is None
        ]
        options: list[Option] = []
        if not (lost and partition in task_set.rerun):  # else it may have fetched in time
            options.append((weight, lambda: self.end_well(task_set, partition)))
        if lost:
            options.append((2 * weight, lambda: self.end_badly(task_set, partition, lost)))
        elif blocks and (self.faults or self.flaky):
            options.append(
                (weight * (2.5 if self.flaky else 0.25), lambda: self.end_badly(task_set, partition, blocks))
            )
        return options

    def distractions(self) -> list[Option]:
        options: list[Option] = [(0.7, self.query)]
        if self.cached:
            options += [(0.25, self.evict_one), (0.15, self.replicate_one)]
        if self.faults and self.jobs:
            options.append((0.06, self.cancel_one))
            if len(self.alive) > 1:
                options.append((0.45, self.lose_one))
            if any(not task_set.zombie for task_set in self.task_sets):
                options.append((0.08, self.abort_one))
        return options

    def play(self, op: str, **fields: Any) -> Json:
        step = super().play(op, **fields)
        self.jobs = [job for job in self.jobs if str(job) not in step["ended"]]
        restarted = [entry["stage"] for entry in step["submitted"]]
        for task_set in self.task_sets:
            if task_set.stage in step["removed"] and not task_set.killed:
                task_set.killed = True
                self.retire(task_set, survival=0 if self.healthy else 0.2)
            elif not task_set.zombie and (
                task_set.stage in restarted or task_set.stage not in step["running"]
            ):
                self.retire(task_set, survival=0.7)
        for entry in step["submitted"]:
            address = entry["stage"], entry["attempt"]
            self.task_sets = [old for old in self.task_sets if (old.stage, old.attempt) != address]
            self.task_sets.append(
                TaskSet(
                    *address, self.stage_rdds[entry["stage"]], list(entry["partitions"]), step["mapOutputs"]
                )
            )
        return step

    def retire(self, task_set: TaskSet, survival: float) -> None:
        """Only the tasks that were already running can still report."""
        task_set.zombie = True
        task_set.open = [partition for partition in task_set.open if self.rng.random() < survival]

    def lineage(self, rdd: int, partition: int, computed: list[tuple[int, int]], reads: list[Fetch]) -> None:
        """Collects the partitions that a task computes and the shuffle partitions it reads."""
        if (rdd, partition) in computed or any(block[:2] == (rdd, partition) for block in self.cached):
            return
        for dep in self.graph.rdds[rdd].get("deps", []):
            if dep["kind"] == "shuffle":
                reads.append((str(dep["shuffle"]), partition))
            else:
                for parent in parent_partitions(dep, partition):
                    self.lineage(dep["rdd"], parent, computed, reads)
        computed.append((rdd, partition))

    def fetches(self, task_set: TaskSet, partition: int) -> list[Fetch]:
        """(shuffle, map index) of each non-empty block that the task needs."""
        reads: list[Fetch] = []
        self.lineage(task_set.rdd, partition, [], reads)
        return [
            (shuffle, index)
            for shuffle, reducer in reads
            for index in range(len(self.state["mapOutputs"][shuffle]))
            if (sizes := self.output_sizes(f"shuffle:{shuffle}", index)) is None or sizes[reducer]
        ]

    def output_sizes(self, stage: str, partition: int) -> list[int] | None:
        """A map task writes the same sizes every time it runs."""
        if stage in self.sized and (stage, partition) not in self.sizes:
            self.sizes[stage, partition] = [
                self.rng.choice([0, 10, 100, 100, 250, 400, 1000, 5000]) for _ in range(self.sized[stage])
            ]
        return self.sizes.get((stage, partition))

    def start_job(self) -> None:
        rdd = self.targets.pop(0)
        partitions = list(range(self.graph.size(rdd)))
        if partitions and self.rng.random() < 0.25:
            partitions = self.rng.sample(partitions, self.rng.randint(1, len(partitions)))
        self.stage_rdds[f"job:{self.job_count}"] = rdd
        self.jobs.append(self.job_count)
        self.submit(rdd, partitions)

    def end_well(self, task_set: TaskSet, partition: int) -> None:
        executor = self.rng.choice(self.alive)
        computed: list[tuple[int, int]] = []
        self.lineage(task_set.rdd, partition, computed, [])
        for rdd, block in computed:
            if self.graph.rdds[rdd].get("persisted") and self.rng.random() < 0.9:
                self.cached.append((rdd, block, executor))
                self.cache(rdd, block, executor)
        task_set.open.remove(partition)
        task_set.done[partition] = executor
        self.succeed(
            task_set.stage,
            partition,
            executor,
            task_set.attempt,
            self.output_sizes(task_set.stage, partition),
        )

    def end_badly(self, task_set: TaskSet, partition: int, blocks: list[Fetch]) -> None:
        shuffle, index = self.rng.choice(blocks)
        source = self.state["mapOutputs"][shuffle][index]
        if source:
            self.faults = max(0, self.faults - 1)
        elif self.rng.random() < 0.7:  # it had looked the address up before the loss
            source = task_set.inputs[shuffle][index]
        task_set.open.remove(partition)
        epoch = self.state["epoch"]
        self.fetch_fail(
            task_set.stage, partition, int(shuffle), index if source else None, source, task_set.attempt
        )
        if self.state["epoch"] > epoch + 1:  # the driver wrote the executor off
            self.cached = [block for block in self.cached if block[2] != source]

    def lose_one(self) -> None:
        self.faults -= 1
        executor = self.rng.choice(self.alive)
        neighbours = [other for other in self.alive if self.hosts[other] == self.hosts[executor]]
        worker_lost = len(neighbours) < len(self.alive) and self.rng.random() < 0.25
        for victim in neighbours if worker_lost else [executor]:
            self.alive.remove(victim)
            self.cached = [block for block in self.cached if block[2] != victim]
            if not self.input.get("externalShuffleService"):
                self.rerun_map_tasks(victim)
            self.lose(victim, worker_lost)

    def rerun_map_tasks(self, executor: str) -> None:
        """What a live TaskSetManager reports just before the executor's loss is announced."""
        for task_set in self.task_sets:
            if not task_set.zombie and task_set.stage.startswith("shuffle:"):
                for partition in [p for p, where in task_set.done.items() if where == executor]:
                    del task_set.done[partition]
                    task_set.open.append(partition)
                    task_set.rerun.add(partition)
                    self.on_task_set("taskResubmitted", task_set.stage, task_set.attempt, partition=partition)

    def abort_one(self) -> None:
        self.faults -= 1
        task_set = self.rng.choice([task_set for task_set in self.task_sets if not task_set.zombie])
        self.retire(task_set, survival=0.3)
        self.on_task_set("taskSetAborted", task_set.stage, task_set.attempt)

    def cancel_one(self) -> None:
        self.faults -= 1
        self.play("cancelJob", job=self.rng.choice(self.jobs))

    def evict_one(self) -> None:
        self.evict(*self.cached.pop(self.rng.randrange(len(self.cached))))

    def replicate_one(self) -> None:
        block = (*self.rng.choice(self.cached)[:2], self.rng.choice(self.alive))
        if block not in self.cached:
            self.cached.append(block)
            self.cache(*block)

    def query(self) -> None:
        rdd = max(self.rng.randrange(len(self.graph.rdds)) for _ in range(3))  # deep ones walk more
        if self.graph.size(rdd) and self.rng.random() < 0.6:
            self.locs_of(rdd, self.rng.randrange(self.graph.size(rdd)))
        else:
            self.shuffles_of(rdd)
