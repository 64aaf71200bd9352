"""Preferred locations. See named.py."""

from collections.abc import Sequence

from recorders.scheduler.graphs import Graph
from recorders.scheduler.script import Script, Start


def locality_cache_then_own_then_parent(g: Graph, start: Start) -> None:
    """A cached block beats the RDD's own preference, which beats its narrow parent's."""
    source = g.add(3, preferred=[["h3"]] * 3)
    last = g.map(source, persisted=True, preferred=[["h2"], ["h2"], []])
    s = start()
    s.cache(last, 0, "e1")
    assert s.locs_of(last, 0) == {"asked": [], "locs": ["executor:h1:e1"]}
    assert s.locs_of(last, 1) == {"asked": [[1, 1]], "locs": ["host:h2"]}
    assert s.locs_of(last, 2) == {"asked": [[1, 2], [0, 2]], "locs": ["host:h3"]}
    s.submit(last)


def locality_first_narrow_parent_with_an_answer_wins(g: Graph, start: Start) -> None:
    """Dependencies are tried in order; answers are never merged, even if a later one is cached."""
    parents = g.add(1), g.add(1, preferred=[["h3", "h2"]]), g.add(1, persisted=True)
    last = g.zip(*parents)
    s = start()
    s.cache(parents[2], 0, "e1")
    assert s.locs_of(last, 0) == {"asked": [[3, 0], [0, 0], [1, 0]], "locs": ["host:h3", "host:h2"]}
    s.submit(last)


def locality_follows_range_and_listed_partitions(g: Graph, start: Start) -> None:
    """Parent partitions are tried in the order that the dependency lists them."""
    both = g.union(g.add(2, preferred=[["h1"], []]), g.add(2, preferred=[["h2"], ["h3"]]))
    last = g.coalesce(both, [[1, 3, 0], [2], []])
    s = start()
    assert s.locs_of(last, 0)["asked"] == [[3, 0], [2, 1], [0, 1], [2, 3], [1, 1]]
    assert s.submit(last)["submitted"][0]["locs"] == [["host:h3"], ["host:h2"], []]


def locality_never_crosses_a_shuffle(g: Graph, start: Start) -> None:
    """The map side's preferences say nothing about the reduce side."""
    last = g.shuffled(1, g.add(1, preferred=[["h2"]]))
    s = start()
    assert s.locs_of(last, 0) == {"asked": [[1, 0]], "locs": []}
    s.submit(last)
    assert s.finish("shuffle:0", "e2")["submitted"][0]["locs"] == [[]]


def locality_visited_set_tames_a_diamond_chain(g: Graph, start: Start) -> None:
    """Thirty stacked diamonds have 2^30 paths, but each partition is asked once."""
    last = g.add(1)
    for _ in range(30):
        last = g.zip(g.map(last), g.map(last))
    s = start()
    assert len(s.locs_of(last, 0)["asked"]) == len(s.shuffles_of(last)["visited"]) == 91
    s.submit(last)


def location_strings_are_parsed(g: Graph, start: Start) -> None:
    """executor_ and hdfs_cache_ prefixes; only the first underscore splits host from executor."""
    last = g.add(3, preferred=[["executor_h1_e1", "h2"], ["hdfs_cache_h3"], ["executor_h1_pool_7"]])
    assert start().submit(last)["submitted"][0]["locs"] == [
        ["executor:h1:e1", "host:h2"],
        ["hdfs:h3"],
        ["executor:h1:pool_7"],
    ]


def tasks_drop_duplicate_locations(g: Graph, start: Start) -> None:
    """getPreferredLocs keeps duplicates; the task keeps the first of each."""
    last = g.add(1, preferred=[["h2", "h1", "h2"]])
    s = start()
    assert len(s.locs_of(last, 0)["locs"]) == 3
    assert s.submit(last)["submitted"][0]["locs"] == [["host:h2", "host:h1"]]


def every_cached_replica_is_preferred(g: Graph, start: Start) -> None:
    """Blocks count only for a persisted RDD, and then every replica does."""
    source = g.add(1, persisted=True)
    last = g.map(source)
    s = start()
    s.cache(last, 0, "e2")
    s.cache(source, 0, "e3")
    s.cache(source, 0, "e1")
    assert sorted(s.submit(last)["submitted"][0]["locs"][0]) == ["executor:h1:e1", "executor:h3:e3"]


def cache_locs_are_stale_until_cleared(g: Graph, start: Start) -> None:
    """cacheLocs remembers its first answer until an event such as a new job clears it."""
    last = g.add(1, persisted=True)
    s = start()
    s.submit(last)
    s.cache(last, 0, "e2")
    s.finish("job:0", "e2")
    assert s.locs_of(last, 0)["locs"] == []
    s.submit(last)
    s.evict(last, 0, "e2")
    assert s.locs_of(last, 0)["locs"] == ["executor:h2:e2"]


def _reduce_locs(
    s: Script,
    last: int,
    executors: Sequence[str],
    sizes: Sequence[list[int] | None],
    partitions: list[int] | None = None,
) -> list[list[str]]:
    s.submit(last, partitions)
    for partition, (executor, row) in enumerate(zip(executors, sizes)):
        s.succeed("shuffle:0", partition, executor, sizes=row)
    return [sorted(locs) for locs in s.latest["job:0"]["locs"]]


def reduce_locality_needs_a_fifth_of_the_bytes(g: Graph, start: Start) -> None:
    """Exactly 20% is enough, less is not, and an empty reduce partition prefers nothing."""
    last = g.shuffled(3, g.add(5), shuffleLocality=True)
    sizes = [[100, 80, 0]] + [[100, 100, 0]] * 4
    assert _reduce_locs(start(), last, ["e1"] + ["e2"] * 4, sizes) == [
        ["host:h1", "host:h2"],
        ["host:h2"],
        [],
    ]


def reduce_locality_uses_compressed_sizes(g: Graph, start: Start) -> None:
    """Sizes round up to powers of 1.1: 98 of 498 bytes passes, 97 of 485 does not."""
    last = g.shuffled(2, g.add(2), shuffleLocality=True)
    assert _reduce_locs(start(), last, ["e1", "e2"], [[98, 97], [400, 388]]) == [
        ["host:h1", "host:h2"],
        ["host:h2"],
    ]


def reduce_locality_sums_per_executor_not_per_host(g: Graph, start: Start) -> None:
    """Two executors of one host with 15% each do not make the host preferred."""
    last = g.shuffled(2, g.add(3), shuffleLocality=True)
    sizes = [[150, 500], [150, 500], [700, 0]]
    assert _reduce_locs(start(), last, ["e1", "e4", "e2"], sizes) == [["host:h2"], ["host:h1"]]


def reduce_locality_is_on_at_999_reducers(g: Graph, start: Start) -> None:
    """The largest shuffle that still gets reduce-side preferences."""
    last = g.shuffled(999, g.add(1), shuffleLocality=True)
    assert _reduce_locs(start(), last, ["e2"], [None], [0]) == [["host:h2"]]


def reduce_locality_is_off_at_1000_reducers(g: Graph, start: Start) -> None:
    """From 1000 reduce partitions on, sizes are not consulted."""
    last = g.shuffled(1000, g.add(1), shuffleLocality=True)
    assert _reduce_locs(start(), last, ["e2"], [None], [0]) == [[]]
