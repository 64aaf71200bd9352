"""Prints the scenarios about pools with their recordings: the named ones, and then seeded random ones."""

import argparse
import random
import sys

from recorders.cases import Json, emit
from recorders.commands import emit_named
from recorders.placement import named_pools
from recorders.placement.named import write
from recorders.placement.record import record
from recorders.placement.script import Script
from recorders.session import OrderDependent, Session, start_session

POOLS = ["a", "b", "c", "default"]
EVENTS = 50


def random_pool(rng: random.Random, name: str) -> Json:
    fields = {
        "mode": rng.choice(["FIFO", "FAIR"]),
        "weight": rng.randint(1, 4),
        "minShare": rng.randint(0, 4),
    }
    return {"name": name, **{key: value for key, value in fields.items() if rng.random() < 0.7}}


def random_scenario(spark: Session, rng: random.Random) -> Json:
    executors = [
        {"id": f"e{n}", "host": f"h{n}", "cores": rng.randint(1, 3)} for n in range(1, rng.randint(3, 4))
    ]
    pools = [random_pool(rng, name) for name in rng.sample(POOLS, rng.randint(0, 4))]
    s = Script(spark, executors, schedulerMode="FAIR" if rng.random() < 0.9 else "FIFO", pools=pools)
    pool_of = [rng.choice([*POOLS, None]) for _ in range(4)]
    stages = iter(range(rng.choice([0, 7]), 100))

    def submit() -> None:
        job, places = rng.randrange(len(pool_of)), rng.choice([[], [], ["host:h1"], ["host:h2"]])
        named: Json = {"pool": pool_of[job]} if pool_of[job] else {}
        s.submit(next(stages), [places] * rng.randint(2, 8), priority=job, **named)

    for _ in range(EVENTS):
        roll = rng.random()
        if roll < 0.17 or not s.running:
            submit()
        elif roll < 0.25:
            s.advance(rng.choice([1000, 3000]))
            s.offer()
        elif roll < 0.27 and len(s.executors) > 1:
            s.lose(s.executors[-1]["id"])
        else:
            [op] = rng.choices(["taskSucceeded", "taskFailed", "fetchFailed"], [20, 2, 1])
            s.end(op, rng.choice(sorted(s.running)))
    return s.input


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", required=True)
    parser.add_argument("--count", type=int, default=30)
    args = parser.parse_args()
    with start_session("placement") as spark:
        emit_named(spark, [named_pools], write, record)
        for draw in range(args.count):
            scenario = random_scenario(spark, random.Random(f"{args.seed}/pools/{draw}"))
            try:
                emit(name=f"pools-{draw:03}", input=scenario, expect=record(spark, scenario))
            except OrderDependent as error:
                print(f"dropped draw {draw}: {error}", file=sys.stderr)


if __name__ == "__main__":
    main()
