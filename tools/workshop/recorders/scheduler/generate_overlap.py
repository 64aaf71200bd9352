"""Prints the scenarios about overlapping jobs with their recordings: named ones, then random ones."""

import argparse
import random
import sys
from typing import Any

from recorders.cases import Json, emit
from recorders.commands import emit_named
from recorders.scheduler import named_overlap
from recorders.scheduler.cluster import Cluster, Option
from recorders.scheduler.graphs import random_graph
from recorders.scheduler.named import EXECUTORS, write
from recorders.scheduler.orders import sibling_orders
from recorders.scheduler.record import record
from recorders.session import OrderDependent, Session, start_session

LABELS = ["a", "b", "c"]
MAX_SIBLING_ORDERS = 6
MAX_EVENTS = 80


class BusyCluster(Cluster):
    """Submits its jobs early, in groups and with tags, and cancels some of them."""

    cancelled_all = False

    def submit(self, rdd: int, partitions: list[int] | None = None, **_: Any) -> Json:
        tags = self.rng.sample(LABELS, self.rng.randint(0, 2))
        return super().submit(rdd, partitions, group=self.rng.choice([*LABELS, None]), tags=tags or None)

    def distractions(self) -> list[Option]:
        label, options = self.rng.choice(LABELS), super().distractions()
        options += [
            (0.2, lambda: self.play("cancelJobGroup", group=label, futureJobs=self.rng.random() < 0.4)),
            (0.15, lambda: self.play("cancelJobsWithTag", tag=label)),
            (0.1, self.cancel_all),
        ]
        if self.latest and not self.cancelled_all:
            options.append(
                (0.1, lambda: self.play("cancelStage", stage=self.rng.choice(sorted(self.latest))))
            )
        return options

    def cancel_all(self) -> None:
        """Cancelling a job that this has forgotten would crash Spark's event loop, so none is named again."""
        self.play("cancelAllJobs")
        self.jobs, self.cancelled_all = [], True


def random_scenario(spark: Session, rng: random.Random) -> Json:
    while True:
        graph = random_graph(rng, rng.randint(4, 9), EXECUTORS, 4)
        last = len(graph.rdds) - 1
        targets = [rng.choice([last, rng.randint(last // 2, last)]) for _ in range(rng.randint(3, 6))]
        if 0 < graph.shuffle_count <= 5 and len(sibling_orders(graph.rdds, targets)) <= MAX_SIBLING_ORDERS:
            break
    cluster = BusyCluster(spark, graph, EXECUTORS, rng, targets, rng.choice([0, 0, 2]))
    cluster.overlap = 4
    cluster.run(MAX_EVENTS)
    return cluster.input


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", required=True)
    parser.add_argument("--count", type=int, default=40)
    args = parser.parse_args()
    with start_session("scheduler") as spark:
        emit_named(spark, [named_overlap], write, record)
        for draw in range(args.count):
            scenario = random_scenario(spark, random.Random(f"{args.seed}/overlap/{draw}"))
            try:
                emit(name=f"overlap-{draw:03}", input=scenario, expect=record(spark, scenario))
            except OrderDependent as error:
                print(f"dropped draw {draw}: {error}", file=sys.stderr)


if __name__ == "__main__":
    main()
