"""Prints seeded random scenarios together with their recordings."""

import argparse
import random
import sys

from recorders.cases import Json, emit
from recorders.scheduler.cluster import Cluster
from recorders.scheduler.graphs import add_indeterminacy, random_graph, shuffles_a_sample
from recorders.scheduler.orders import sibling_orders
from recorders.scheduler.record import record
from recorders.session import OrderDependent, ScriptError, Session, start_session

MAX_SHUFFLES = 8
MAX_SIBLING_ORDERS = 24


def random_scenario(spark: Session, rng: random.Random, args: argparse.Namespace) -> Json:
    hosts = rng.randint(2, 4)
    executors = [{"id": f"e{n + 1}", "host": f"h{n % hosts + 1}"} for n in range(hosts + rng.randint(1, 2))]
    while True:
        graph = random_graph(rng, rng.randint(*args.rdds), executors, args.max_partitions)
        if args.indeterminate:
            add_indeterminacy(rng, graph)
            if not shuffles_a_sample(graph):
                continue
        last = len(graph.rdds) - 1
        targets = [last] + [
            rng.choice([last, rng.randint(last // 2, last)]) for _ in range(rng.choice([0, 1, 1, 2, 2, 3]))
        ]
        rng.shuffle(targets)
        if (
            args.faults <= graph.shuffle_count <= MAX_SHUFFLES
            and len(sibling_orders(graph.rdds, targets)) <= MAX_SIBLING_ORDERS
        ):
            break
    fields = {"externalShuffleService": True} if args.faults and rng.random() < 0.3 else {}
    faults = rng.randint(1, 5) if args.faults else 0
    cluster = Cluster(spark, graph, executors, rng, targets, faults, **fields)
    cluster.shuffles_of(last)
    cluster.run(args.max_events)
    return cluster.input


def has_fault(scenario: Json) -> bool:
    faults = ("fetchFailed", "executorLost", "taskSetAborted", "cancelJob")
    return any(event["op"] in faults for event in scenario["events"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", required=True)
    parser.add_argument("--faults", action="store_true")
    parser.add_argument("--indeterminate", action="store_true", help="each graph has an indeterminate stage")
    parser.add_argument("--count", type=int, default=150)
    parser.add_argument("--rdds", type=int, nargs=2, default=(4, 12), metavar=("MIN", "MAX"))
    parser.add_argument("--max-partitions", type=int, default=6)
    parser.add_argument("--max-events", type=int, default=120)
    args = parser.parse_args()

    kind = "indeterminate" if args.indeterminate else "faults" if args.faults else "healthy"
    kept = dropped = draw = 0
    with start_session("scheduler") as spark:
        while kept < args.count:
            draw += 1
            try:
                scenario = random_scenario(spark, random.Random(f"{args.seed}/{kind}/{draw}"), args)
                if has_fault(scenario) == args.faults:
                    emit(name=f"{kind}-{kept:03}", input=scenario, expect=record(spark, scenario))
                    kept += 1
            except (OrderDependent, ScriptError) as error:
                dropped += 1
                print(f"dropped draw {draw}: {error}", file=sys.stderr)
    print(f"kept {kept}, dropped {dropped}", file=sys.stderr)


if __name__ == "__main__":
    main()
