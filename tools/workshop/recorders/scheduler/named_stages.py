"""Stage creation, submission and sharing. See named.py."""

from recorders.scheduler.graphs import Graph
from recorders.scheduler.script import Start


def single_stage(g: Graph, start: Start) -> None:
    """Narrow dependencies alone make one result stage."""
    last = g.map(g.map(g.add(2)))
    s = start()
    s.submit(last)
    assert s.submitted == [("job:0", 0, [0, 1])]
    assert s.finish("job:0")["ended"] == {"0": "succeeded"}


def textbook_graph(g: Graph, start: Start) -> None:
    """A groupByKey B; C map D; D union E is F; G joins B (narrow) with F (shuffled). Ids 0-6."""
    b = g.shuffled(3, g.add(3), shuffleLocality=True)
    f = g.union(g.map(g.add(2)), g.add(2))
    last = g.add(3, [g.one_to_one(b), g.shuffle(f)])
    s = start()
    assert s.shuffles_of(last) == {"visited": [6, 1], "shuffles": [0, 1]}
    assert s.shuffles_of(f) == {"visited": [5, 4, 3, 2], "shuffles": []}
    assert s.submit(last)["running"] == ["shuffle:0", "shuffle:1"]
    assert s.finish("shuffle:0", "e1", "e2")["waiting"] == ["job:0"]
    s.finish("shuffle:1", "e2", "e3")
    s.finish("job:0")


def walk_visits_last_dependency_first(g: Graph, start: Start) -> None:
    """The stack pops the last dependency first and marks an RDD visited on popping it."""
    shared = g.add(1)
    last = g.zip(shared, g.add(1), g.map(shared))
    assert start().shuffles_of(last)["visited"] == [3, 2, 0, 1]


def walk_stops_at_the_nearest_shuffle(g: Graph, start: Start) -> None:
    """getShuffleDependencies reports direct shuffles only; stages are created ancestors first."""
    last = g.map(g.shuffled(1, g.shuffled(1, g.shuffled(1, g.add(1)))))
    s = start()
    assert s.shuffles_of(last) == {"visited": [4, 3], "shuffles": [2]}
    assert s.submit(last)["calls"] == ["job:0", "shuffle:2", "shuffle:1", "shuffle:0"]
    assert s.created == ["shuffle:0", "shuffle:1", "shuffle:2", "job:0"]
    for stage in s.created:
        s.finish(stage)


def narrow_diamond_finds_its_shuffle_once(g: Graph, start: Start) -> None:
    """Two narrow paths to one shuffle give one parent stage."""
    top = g.shuffled(2, g.add(2))
    last = g.union(g.map(top), g.map(top))
    s = start()
    assert s.shuffles_of(last) == {"visited": [4, 3, 1, 2], "shuffles": [0]}
    s.submit(last)
    s.finish("shuffle:0")
    s.finish("job:0")


def stage_diamond_submits_the_top_once(g: Graph, start: Start) -> None:
    """submitStage reaches the shared ancestor twice; the second call finds it running."""
    top = g.shuffled(2, g.add(2))
    last = g.shuffled(2, g.map(top), g.map(top))
    s = start()
    assert s.submit(last)["calls"].count("shuffle:0") == 2 and len(s.submitted) == 1
    for stage in s.created:
        s.finish(stage)


def two_shuffles_of_one_rdd_are_two_stages(g: Graph, start: Start) -> None:
    """Stages belong to shuffle dependencies, not to RDDs."""
    source = g.add(2)
    last = g.shuffled(1, source, source)
    s = start()
    assert s.submit(last)["running"] == ["shuffle:0", "shuffle:1"]
    for stage in s.created:
        s.finish(stage)


def ancestors_are_created_in_reverse_order_of_discovery(g: Graph, start: Start) -> None:
    """Not a plain recursion: both branches get their top stage before either gets its next."""
    branches = [g.shuffled(1, g.add(1)) for _ in range(2)]
    last = g.shuffled(1, g.shuffled(1, *branches))
    s = start()
    s.submit(last)
    assert s.created == ["shuffle:0", "shuffle:1", "shuffle:3", "shuffle:2", "shuffle:4", "job:0"]


def job_on_some_partitions(g: Graph, start: Start) -> None:
    """Result tasks follow the job's partition list; the map stage still runs in full."""
    last = g.shuffled(4, g.add(3))
    s = start()
    s.submit(last, [3, 1])
    assert s.submitted == [("shuffle:0", 0, [0, 1, 2])]
    s.finish("shuffle:0")
    assert s.submitted == [("job:0", 0, [3, 1])]
    s.finish("job:0")


def second_job_skips_a_finished_shuffle(g: Graph, start: Start) -> None:
    """Map outputs outlive their stage: the stage is created anew but never submitted."""
    shuffled = g.shuffled(2, g.add(2))
    other = g.map(shuffled)
    s = start()
    s.submit(shuffled)
    s.finish("shuffle:0")
    assert s.finish("job:0")["removed"] == ["job:0", "shuffle:0"]
    s.submit(other)
    assert s.created == ["shuffle:0", "job:1"] and s.submitted == [("job:1", 0, [0, 1])]
    s.finish("job:1")


def concurrent_jobs_share_a_running_stage(g: Graph, start: Start) -> None:
    """The stage runs once, wakes both jobs in job order and lives until the last one ends."""
    shuffled = g.shuffled(1, g.add(2))
    other = g.map(shuffled)
    s = start()
    s.submit(shuffled)
    s.submit(other)
    assert s.created == ["job:1"] and not s.submitted
    assert s.finish("shuffle:0")["calls"] == ["job:0", "job:1"]
    assert s.finish("job:0")["removed"] == ["job:0"]
    assert s.finish("job:1")["removed"] == ["job:1", "shuffle:0"]


def _fourteen_stages(g: Graph) -> int:
    """An RDD whose job uses up stage ids 0 to 13 and runs a single task."""
    empty = g.add(0)
    for _ in range(13):
        empty = g.shuffled(0, empty)
    return g.union(empty, g.add(1))


def children_of_one_job_wake_in_stage_id_hash_order(g: Graph, start: Start) -> None:
    """Within one job, children wake by stage id modulo 16: here 16 comes before 15."""
    filler, top = _fourteen_stages(g), g.shuffled(1, g.add(1))
    last = g.shuffled(1, top, top)
    s = start()
    s.submit(filler)
    s.finish("job:0")
    s.submit(last)
    assert s.created == ["shuffle:13", "shuffle:14", "shuffle:15", "job:1"]
    assert s.finish("shuffle:13")["calls"] == ["shuffle:15", "shuffle:14"]


def children_of_different_jobs_wake_in_job_order(g: Graph, start: Start) -> None:
    """firstJobId outranks the hash order: here 15 comes before 16."""
    filler, last = _fourteen_stages(g), g.shuffled(1, g.add(1))
    s = start()
    s.submit(filler)
    s.finish("job:0")
    s.submit(last)
    s.submit(last)
    assert s.finish("shuffle:13")["calls"] == ["job:1", "job:2"]


def fully_cached_rdd_cuts_off_its_parents(g: Graph, start: Start) -> None:
    """The parent stage is still created, but getMissingParentStages stops at the cache."""
    cached = g.shuffled(2, g.add(2), persisted=True)
    last = g.map(cached)
    s = start()
    s.cache(cached, 0, "e1")
    s.cache(cached, 1, "e2")
    s.submit(last)
    assert s.created == ["shuffle:0", "job:0"] and s.submitted == [("job:0", 0, [0, 1])]
    s.finish("job:0")


def partly_cached_rdd_does_not_cut_off_its_parents(g: Graph, start: Start) -> None:
    """One evicted partition brings the parent back, even if the job does not need it."""
    cached = g.shuffled(2, g.add(2), persisted=True)
    s = start()
    s.cache(cached, 0, "e1")
    s.cache(cached, 1, "e2")
    s.evict(cached, 1, "e2")
    s.submit(cached, [0])
    assert s.submitted == [("shuffle:0", 0, [0, 1])]
    s.finish("shuffle:0")
    s.finish("job:0")


def finished_job_cancels_a_parent_it_no_longer_needs(g: Graph, start: Start) -> None:
    """The cache fills while two parents run; the job ends and takes the slow one with it."""
    cached = g.shuffled(1, g.add(1), persisted=True)
    last = g.zip(cached, g.shuffled(1, g.add(1)))
    s = start()
    s.submit(last)
    s.cache(cached, 0, "e2")
    assert s.finish("shuffle:1")["running"] == ["job:0", "shuffle:0"]
    assert s.finish("job:0")["running"] == []


def zero_partition_job_ends_at_once(g: Graph, start: Start) -> None:
    """A job with no partitions uses up a job id and creates no stage."""
    last = g.shuffled(1, g.add(1))
    s = start()
    assert s.submit(last, [])["ended"] == {"0": "succeeded"} and not s.created
    s.submit(last)


def zero_partition_map_stage_is_always_available(g: Graph, start: Start) -> None:
    """A map stage with no partitions is skipped, and so is everything above it."""
    last = g.shuffled(2, g.shuffled(0, g.add(2)))
    s = start()
    s.submit(last)
    assert len(s.created) == 3 and s.submitted == [("job:0", 0, [0, 1])]
    s.finish("job:0")


def zero_partition_rdd_counts_as_fully_cached(g: Graph, start: Start) -> None:
    """An RDD with no partitions has none uncached, so the shuffle behind it is not run."""
    last = g.union(g.shuffled(0, g.add(2)), g.add(1))
    s = start()
    s.submit(last)
    assert s.created == ["shuffle:0", "job:0"] and s.submitted == [("job:0", 0, [0])]
    s.finish("job:0")
