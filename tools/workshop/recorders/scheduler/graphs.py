"""Builds the "rdds" of a scenario from operators shaped like Spark's own."""

import random
from collections.abc import Callable, Sequence
from typing import Any

from recorders.cases import Json


class Graph:
    """Each operator returns the new RDD's id. Keyword arguments become fields of the RDD."""

    def __init__(self) -> None:
        self.rdds: list[Json] = []
        self.shuffle_count = 0

    def size(self, rdd: int) -> int:
        return self.rdds[rdd]["partitions"]

    def add(self, partitions: int, deps: Sequence[Json] = (), **fields: Any) -> int:
        rdd: Json = {"id": len(self.rdds), "partitions": partitions, **fields}
        if deps:
            rdd["deps"] = list(deps)
        self.rdds.append(rdd)
        return rdd["id"]

    @staticmethod
    def one_to_one(parent: int) -> Json:
        return {"kind": "oneToOne", "rdd": parent}

    @staticmethod
    def narrow(parent: int, parents: list[list[int]]) -> Json:
        return {"kind": "narrow", "rdd": parent, "parents": parents}

    def shuffle(self, parent: int) -> Json:
        self.shuffle_count += 1
        return {"kind": "shuffle", "rdd": parent, "shuffle": self.shuffle_count - 1}

    def zip(self, *parents: int, **fields: Any) -> int:
        return self.add(self.size(parents[0]), [self.one_to_one(rdd) for rdd in parents], **fields)

    def map(self, parent: int, **fields: Any) -> int:
        return self.zip(parent, **fields)

    def union(self, *parents: int, **fields: Any) -> int:
        deps, start = [], 0
        for parent in parents:
            deps.append(
                {"kind": "range", "rdd": parent, "inStart": 0, "outStart": start, "length": self.size(parent)}
            )
            start += self.size(parent)
        return self.add(start, deps, **fields)

    def coalesce(self, parent: int, parents: list[list[int]], **fields: Any) -> int:
        return self.add(len(parents), [self.narrow(parent, parents)], **fields)

    def cartesian(self, left: int, right: int, **fields: Any) -> int:
        width = self.size(right)
        cells = range(self.size(left) * width)
        return self.add(
            len(cells),
            [
                self.narrow(left, [[cell // width] for cell in cells]),
                self.narrow(right, [[cell % width] for cell in cells]),
            ],
            **fields,
        )

    def shuffled(self, partitions: int, *parents: int, **fields: Any) -> int:
        return self.add(partitions, [self.shuffle(parent) for parent in parents], **fields)

    def sample(self, parent: int, **fields: Any) -> int:
        return self.map(parent, orderSensitive=True, **fields)

    def repartition(self, partitions: int, parent: int, **fields: Any) -> int:
        return self.shuffled(partitions, self.sample(parent), **fields)


def parent_partitions(dep: Json, partition: int) -> list[int]:
    """The parent partitions that a narrow dependency gives one child partition."""
    if dep["kind"] == "oneToOne":
        return [partition]
    if dep["kind"] == "range":
        offset = partition - dep["outStart"]
        return [dep["inStart"] + offset] if 0 <= offset < dep["length"] else []
    return dep["parents"][partition]


def add_indeterminacy(rng: random.Random, graph: Graph) -> None:
    """Makes most one-to-one RDDs order-sensitive, and gives some shuffled ones their partitioner."""
    for rdd in graph.rdds:
        kinds = [dep["kind"] for dep in rdd.get("deps", [])]
        if kinds == ["oneToOne"] and rng.random() < 0.8:
            rdd["orderSensitive"] = True
        elif "shuffle" in kinds and rng.random() < 0.3:
            rdd["partitioned"] = True


def shuffles_a_sample(graph: Graph) -> bool:
    """Whether some shuffle comes after an order-sensitive RDD that itself comes after a shuffle."""
    reached: list[int] = []  # by RDD: how much of shuffle, order-sensitive, shuffle lies behind it
    for rdd in graph.rdds:
        most = 0
        for dep in rdd.get("deps", []):
            behind = reached[dep["rdd"]]
            most = max(most, behind + (dep["kind"] == "shuffle" and behind in (0, 2)))
        reached.append(most + (most == 1 and "orderSensitive" in rdd))
    return reached[-1] == 3


def random_graph(rng: random.Random, rdd_count: int, executors: list[Json], max_partitions: int) -> Graph:
    """A mostly connected graph: parents are drawn first from RDDs that nothing reads yet."""
    graph = Graph()
    unread: list[int] = []

    def pick(among: Sequence[int] = ()) -> int:
        everyone = among or range(len(graph.rdds))
        fresh = [rdd for rdd in everyone if rdd in unread]
        rdd = rng.choice(fresh if fresh and rng.random() < 0.8 else everyone)
        if rdd in unread:
            unread.remove(rdd)
        return rdd

    def location() -> str:
        executor = rng.choice(executors)
        return rng.choice(
            [executor["host"]] * 4
            + ["elsewhere", f"hdfs_cache_{executor['host']}", f"executor_{executor['host']}_{executor['id']}"]
        )

    def operator(kind: str) -> int:
        width = rng.randint(1, max_partitions - 2)
        if kind == "source":
            return graph.add(0 if rng.random() < 0.03 else width)
        first = pick()
        size = graph.size(first)
        if kind == "shuffle":
            return graph.shuffled(width, first, **({"shuffleLocality": True} if rng.random() < 0.7 else {}))
        if kind == "cogroup":
            return graph.shuffled(width, first, pick())
        if kind == "join" and size:
            deps = [graph.one_to_one(first), graph.shuffle(pick())]
            return graph.add(size, rng.sample(deps, 2))
        if kind == "reuse" and graph.rdds[first].get("shuffleLocality"):
            twin = graph.add(size, graph.rdds[first]["deps"], shuffleLocality=True)
            return graph.zip(first, twin)
        if kind == "coalesce" and size:
            groups = [rng.sample(range(size), rng.randint(1, min(size, 3))) for _ in range(width)]
            return graph.coalesce(first, groups)
        fits: dict[str, Callable[[int], bool]] = {
            "zip": lambda rdd: graph.size(rdd) == size,
            "union": lambda rdd: graph.size(rdd) + size <= max_partitions,
            "cartesian": lambda rdd: 0 < graph.size(rdd) * size <= max_partitions,
        }
        fitting = [rdd for rdd in range(len(graph.rdds)) if kind in fits and fits[kind](rdd)]
        return getattr(graph, kind)(first, pick(fitting)) if fitting else graph.map(first)

    while len(graph.rdds) < rdd_count:
        joining = 2 if len(unread) > 1 else 0.7
        starting = 4 if len(unread) < 3 and len(graph.rdds) < rdd_count - 2 else 0
        weights = {
            "source": starting,
            "map": 2,
            "shuffle": 4,
            "coalesce": 1,
            "reuse": 0.6,
            "cogroup": joining,
            "join": joining,
            "zip": joining,
            "union": 1.5 * joining,
            "cartesian": joining / 2,
        }
        kind = rng.choices(list(weights), list(weights.values()))[0] if graph.rdds else "source"
        rdd = graph.rdds[operator(kind)]
        unread.append(rdd["id"])
        if not rdd.get("shuffleLocality") and rng.random() < (0.08 if "deps" in rdd else 0.65):
            rdd["preferred"] = [
                [location() for _ in range(rng.choice([0, 1, 1, 2, 2, 3]))] for _ in range(rdd["partitions"])
            ]
        if rng.random() < 0.25:
            rdd["persisted"] = True
    return graph
