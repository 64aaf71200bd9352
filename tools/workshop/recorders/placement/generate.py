"""Prints seeded random scenarios together with their recordings."""

import argparse
import random
import sys
from typing import Any

from recorders.cases import Json, emit
from recorders.placement.record import record
from recorders.placement.script import Script
from recorders.session import OrderDependent, ScriptError, Session, start_session

WAITS = [0, 500, 1000, 2000, 3000, 5000]
PAUSES = [1, 250, 500, 500, 999, 1000, 1000, 1000, 1500, 2000, 2999, 3000, 6000]
HEALTHY = {"succeed": 30, "advance": 24, "offer": 16, "submit": 3, "add": 2}
FAULTS = {"fail": 6, "fail_fetch": 1, "lose": 3, "retry_stage": 0.5}
RECORDS = [0, 100, 1000, 1000, 5000]
SPECULATION: dict[str, list[float | None]] = {  # None leaves Spark's default
    "quantile": [None, 0, 0.25, 0.25, 0.5, 0.75],
    "multiplier": [None, 0.5, 1, 1.1, 1.5],
    "minTaskRuntimeMs": [None, None, 0, 2000],
    "durationThresholdMs": [None, None, 1000],
    "efficiency": [None, None, None, False],
    "processRateMultiplier": [None, None, 0.3],
    "longRunTaskFactor": [None, None, 4],
}


class Cluster:
    """Draws a cluster, then events that are possible given what Spark has launched so far."""

    sizes = (3, 16)  # the least and the most tasks of a set

    def __init__(self, spark: Session, rng: random.Random, **fields: Any) -> None:
        self.rng = rng
        self.hosts = [f"h{n + 1}" for n in range(rng.randint(3, 6))]
        self.known: list[Json] = []  # every executor so far, lost ones included
        self.latest: dict[int, Json] = {}  # stage -> the fields of its latest submit
        self.broken: list[int] = []  # stages whose latest attempt has had a fetch failure
        self.closed: set[int] = set()  # aborted stages
        self.weights: dict[str, float] = {**HEALTHY, **(FAULTS if rng.random() < 0.65 else {})}
        executors = [self._executor(self.hosts[:-1]) for _ in range(rng.randint(2, 5))]
        self.script = Script(
            spark,
            executors,
            settings=self._settings(),
            racks=self._racks(),
            externalShuffleService="lose" in self.weights and rng.random() < 0.2,
            **fields,
        )

    def run(self, length: int) -> Json:
        self.submit()
        while len(self.script.input["events"]) < length:
            weights = dict(self.weights)
            if not self.script.running:
                weights["submit"] *= 6
            if self.broken:
                weights["retry_stage"] = 15
            step = getattr(self, self.rng.choices(list(weights), list(weights.values()))[0])()
            self.closed.update(entry["stage"] for entry in (step or {}).get("aborted", []))
        return self.script.input

    # Each event returns its step, or None if it is not possible now.

    def submit(self) -> Json | None:
        unused = [stage for stage in range(8) if stage not in self.latest]
        if not unused:
            return None
        stage, rng = self.rng.choice(unused), self.rng
        self.latest[stage] = {
            "attempt": 0,
            "priority": rng.randint(0, 2),
            "kind": rng.choice(["ShuffleMapTask", "ShuffleMapTask", "ResultTask"]),
            "locs": self._locs(rng.randint(*self.sizes)),
        }
        return self.script.submit(stage, **self.latest[stage])

    def retry_stage(self) -> Json | None:
        stage = self.broken.pop(0) if self.broken else self.rng.choice(list(self.latest))
        if stage in self.closed:
            return None
        old = self.latest[stage]
        size = len(old["locs"])
        kept = sorted(self.rng.sample(range(size), self.rng.randint((size + 1) // 2, size)))
        self.latest[stage] = {
            **old,
            "attempt": old["attempt"] + 1,
            "locs": [old["locs"][n] for n in kept],
            "partitions": [_partition(old, n) for n in kept],
        }
        return self.script.submit(stage, **self.latest[stage])

    def advance(self) -> Json | None:
        if self.script.input["events"][-1]["op"] == "advance":
            return None
        return self.script.advance(self.rng.choice(PAUSES))

    def offer(self) -> Json | None:
        if self.script.input["events"][-1]["op"] in ("offer", "submit"):
            return None
        return self.script.offer()

    def succeed(self) -> Json | None:
        if not self.script.running:
            return None
        (stage, attempt, index), on = launch = self.rng.choice(self.script.launches)
        step = self.script.end("taskSucceeded", launch[0], on, **self._metrics())
        if attempt < self.latest[stage]["attempt"]:  # as the DAGScheduler would
            submit = next(
                event
                for event in self.script.input["events"]
                if event["op"] == "submit" and (event["stage"], event["attempt"]) == (stage, attempt)
            )
            self.script.complete(stage, _partition(submit, index))
        return step

    def fail(self) -> Json | None:
        if self.script.running:  # often the latest launch, so that failures pile up on one task
            launches = self.script.launches
            return self.script.end("taskFailed", *self.rng.choice([launches[-1], self.rng.choice(launches)]))
        return None

    def fail_fetch(self) -> Json | None:
        if self.script.running:
            (stage, attempt, _), _ = launch = self.rng.choice(self.script.launches)
            if attempt == self.latest[stage]["attempt"] and stage not in self.broken:
                self.broken.append(stage)
            return self.script.end("fetchFailed", *launch)
        return None

    def add(self) -> Json | None:
        if len(self.known) < 9:
            return self.script.add(self._executor(self.hosts))
        return None

    def lose(self) -> Json | None:
        if len(self.script.executors) > 1:
            fields = {"causedByApp": False} if self.rng.random() < 0.3 else {}
            return self.script.lose(self.rng.choice(self.script.executors)["id"], **fields)
        return None

    def _metrics(self) -> Json:
        """What a task that succeeds says of its work."""
        return {}

    def _executor(self, hosts: list[str]) -> Json:
        self.known.append(
            {
                "id": f"e{len(self.known) + 1}",
                "host": self.rng.choice(hosts),
                "cores": self.rng.choice([1, 1, 1, 2, 2, 3]),
            }
        )
        return self.known[-1]

    def _settings(self) -> Json:
        rng, settings = self.rng, {}
        for suffix in ("", ".process", ".node", ".rack"):
            if rng.random() < 0.25:
                settings[f"spark.locality.wait{suffix}"] = rng.choice(WAITS)
        if "fail" in self.weights and rng.random() < 0.45:
            settings["spark.task.maxFailures"] = rng.choice([1, 2, 2, 2, 3])
        return settings

    def _racks(self) -> Json:
        if self.rng.random() < 0.4:
            return {}
        return {host: f"r{self.rng.randint(1, 3)}" for host in self.hosts if self.rng.random() < 0.9}

    def _locs(self, size: int) -> list[list[str]]:
        """Draws on a few places only, so that tasks compete for them and others stay idle."""
        rng = self.rng
        executors = [f"executor:{e['host']}:{e['id']}" for e in self.known]
        hosts = [f"host:{host}" for host in self.hosts]
        cached = [f"hdfs:{host}" for host in self.hosts]
        pool = rng.choice(
            [
                executors,
                executors,
                hosts,
                hosts,
                executors + hosts,
                executors + hosts + cached,
                hosts + cached,
            ]
        )
        places = rng.sample(pool, min(len(pool), rng.randint(1, 4)))
        free = rng.choice([0, 0, 0, 0, 0, 0.2, 0.2, 0.5, 1])
        return [
            [] if rng.random() < free else rng.sample(places, min(len(places), rng.choice([1, 1, 1, 2])))
            for _ in range(size)
        ]


class SpeculatingCluster(Cluster):
    """Its sets are small and its settings eager, so that many tasks get a copy."""

    sizes = (1, 8)

    def __init__(self, spark: Session, rng: random.Random) -> None:
        drawn = {name: rng.choice(values) for name, values in SPECULATION.items()}
        settings = {name: value for name, value in drawn.items() if value is not None}
        super().__init__(spark, rng, speculation={"enabled": True, **settings})
        self.weights |= {"succeed": 18, "offer": 8, "check": 25, "heartbeat": 8, "die": 20, "add": 4}

    def check(self) -> Json | None:
        if self.script.input["events"][-1]["op"] == "checkSpeculation":
            return None
        return self.script.check_speculation()

    def heartbeat(self) -> Json | None:
        if self.script.launches:
            return self.script.heartbeat(*self.rng.choice(self.script.launches), self.rng.choice(RECORDS) * 4)
        return None

    def die(self) -> Json | None:
        if self.script.doomed:
            return self.script.end("taskKilled", *self.rng.choice(self.script.doomed))
        return None

    def _metrics(self) -> Json:
        return {"records": self.rng.choice(RECORDS)}


def _partition(submit: Json, index: int) -> int:
    return submit["partitions"][index] if "partitions" in submit else index


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", required=True)
    parser.add_argument("--speculation", action="store_true", help="each case launches a copy of a task")
    parser.add_argument("--count", type=int, default=100)
    parser.add_argument("--events", type=int, nargs=2, default=(50, 130), metavar=("MIN", "MAX"))
    args = parser.parse_args()

    kind = "speculation" if args.speculation else "random"
    kept = draw = 0
    with start_session("placement") as spark:
        while kept < args.count:
            draw += 1
            rng = random.Random(f"{args.seed}/{draw}")
            try:
                cluster = (SpeculatingCluster if args.speculation else Cluster)(spark, rng)
                scenario = cluster.run(rng.randint(*args.events))
                if args.speculation and not any("on" in event for event in scenario["events"]):
                    continue
                emit(name=f"{kind}-{kept:03}", input=scenario, expect=record(spark, scenario))
                kept += 1
            except (OrderDependent, ScriptError) as error:
                print(f"dropped draw {draw}: {error}", file=sys.stderr)
    print(f"kept {kept}, dropped {draw - kept}", file=sys.stderr)


if __name__ == "__main__":
    main()
