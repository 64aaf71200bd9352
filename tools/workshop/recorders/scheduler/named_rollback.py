"""Indeterminate stages: what is rolled back, and what cannot be. See named.py."""

from typing import Any

from recorders.scheduler.graphs import Graph
from recorders.scheduler.script import Script, Start

EVERYWHERE = ("e1", "e2", "e3")


def _dealt(g: Graph, **fields: Any) -> int:
    """A repartition of a shuffled RDD. Shuffle 0 is determinate, and shuffle 1 is not."""
    return g.repartition(3, g.shuffled(3, g.add(1)), **fields)


def _reading(start: Start, *jobs: int, **fields: Any) -> Script:
    """Jobs whose shuffle 0 is on e4, and whose shuffle 1 has just been written all over."""
    s = start(**fields)
    for last in jobs:
        s.submit(last)
    s.finish("shuffle:0", "e4")
    s.finish("shuffle:1", *EVERYWHERE)
    return s


def repartition_of_a_source_recovers(g: Graph, start: Start) -> None:
    """An order-sensitive step over determinate input is determinate: only the lost map runs again."""
    last = g.repartition(3, g.add(3))
    s = start()
    s.submit(last)
    s.finish("shuffle:0", *EVERYWHERE)
    s.succeed("job:0", 0, "e1")
    s.fetch_fail("job:0", 1, 0, 1, "e2")
    s.timer()
    assert s.submitted == [("shuffle:0", 1, [1])]


def unordered_stage_recovers(g: Graph, start: Start) -> None:
    """A shuffle of shuffled rows is only unordered, which needs no rollback."""
    s = _reading(start, g.shuffled(3, g.shuffled(3, g.add(1))))
    s.succeed("job:0", 0, "e1")
    s.fetch_fail("job:0", 1, 1, 1, "e2")
    s.timer()
    assert s.submitted == [("shuffle:1", 1, [1])]


def shuffle_by_the_same_partitioner_keeps_order(g: Graph, start: Start) -> None:
    """Each reducer then reads one map output, so a repartition after it is determinate."""
    last = g.repartition(3, g.shuffled(3, g.add(3, partitioned=True)))
    s = _reading(start, last)
    s.succeed("job:0", 0, "e1")
    assert not s.fetch_fail("job:0", 1, 1, 1, "e2")["ended"]


def first_attempt_of_an_indeterminate_stage_raises_the_epoch(g: Graph, start: Start) -> None:
    """It drops its outputs although it has none yet."""
    last = _dealt(g)
    s = start()
    s.submit(last)
    assert s.finish("shuffle:0")["epoch"] == 2


def result_stage_with_a_result_is_aborted(g: Graph, start: Start) -> None:
    """The job fails at the fetch failure. The timer is started all the same, and finds nothing."""
    s = _reading(start, _dealt(g))
    s.succeed("job:0", 0, "e1")
    step = s.fetch_fail("job:0", 1, 1, 1, "e2")
    assert step["ended"] == {"0": "indeterminate"} and step["timers"] == 1
    assert not s.timer()["calls"]


def result_stage_without_a_result_starts_afresh(g: Graph, start: Start) -> None:
    """Every map runs again, and not just the lost one."""
    s = _reading(start, _dealt(g))
    s.fetch_fail("job:0", 1, 1, 1, "e2")
    s.timer()
    assert s.submitted == [("shuffle:1", 1, [0, 1, 2])]
    s.finish("shuffle:1", "e1")
    assert s.finish("job:0")["ended"] == {"0": "succeeded"}


def result_before_the_timer_aborts_at_resubmission(g: Graph, start: Start) -> None:
    """The check is made again when the map stage is submitted."""
    s = _reading(start, _dealt(g))
    s.fetch_fail("job:0", 1, 1, 1, "e2")
    s.succeed("job:0", 0, "e1")
    assert s.timer()["ended"] == {"0": "indeterminate"}


def second_fetch_failure_checks_nothing(g: Graph, start: Start) -> None:
    """Only the failure that starts the timer looks for results."""
    s = _reading(start, _dealt(g))
    s.fetch_fail("job:0", 1, 1, 1, "e2")
    s.succeed("job:0", 0, "e1")
    assert not s.fetch_fail("job:0", 2, 1, 2, "e3")["ended"]
    s.timer()


def result_during_the_rerun_is_accepted(g: Graph, start: Start) -> None:
    """Its attempt is still its stage's latest, so it counts, though it was made from the old output."""
    s = _reading(start, _dealt(g))
    s.fetch_fail("job:0", 1, 1, 1, "e2")
    s.timer()
    s.succeed("job:0", 0, "e1")
    s.finish("shuffle:1", "e1")
    assert s.submitted == [("job:0", 1, [1, 2])]
    assert s.finish("job:0")["ended"] == {"0": "succeeded"}


def result_of_an_old_attempt_aborts(g: Graph, start: Start) -> None:
    """Once the result stage has a newer attempt, a result of the older one fails the job."""
    s = _reading(start, _dealt(g))
    s.fetch_fail("job:0", 1, 1, 1, "e2")
    s.timer()
    s.finish("shuffle:1", "e1")
    assert s.succeed("job:0", 0, "e1", attempt=0)["ended"] == {"0": "indeterminate"}


def old_result_for_a_finished_partition_is_dropped(g: Graph, start: Start) -> None:
    """It does no harm if the newer attempt has delivered that partition."""
    s = _reading(start, _dealt(g))
    s.fetch_fail("job:0", 1, 1, 1, "e2")
    s.timer()
    s.finish("shuffle:1", "e1")
    s.succeed("job:0", 0, "e1")
    assert not s.succeed("job:0", 0, "e3", attempt=0)["ended"]


def sampled_result_stage_keeps_its_results(g: Graph, start: Start) -> None:
    """A result stage that is itself indeterminate is not aborted when its determinate parent is retried."""
    last = g.sample(g.shuffled(3, g.add(3)))
    s = start()
    s.submit(last)
    s.finish("shuffle:0", *EVERYWHERE)
    s.succeed("job:0", 0, "e1")
    s.fetch_fail("job:0", 1, 0, 1, "e2")
    s.timer()
    s.finish("shuffle:0")
    assert s.submitted == [("job:0", 1, [1, 2])]
    assert s.succeed("job:0", 2, "e3", attempt=0)["ended"] == {"0": "indeterminate"}


def later_map_stage_is_rolled_back(g: Graph, start: Start) -> None:
    """Its outputs stay until it is submitted again, and then all go."""
    s = _reading(start, g.shuffled(2, _dealt(g)))
    s.succeed("shuffle:2", 0, "e1")
    s.fetch_fail("shuffle:2", 1, 1, 1, "e2")
    assert s.timer()["mapOutputs"]["2"] == ["e1", None, None]
    s.finish("shuffle:1", "e1")
    assert s.submitted == [("shuffle:2", 1, [0, 1, 2])]
    s.finish("shuffle:2")
    s.finish("job:0")


def output_of_an_old_attempt_is_ignored(g: Graph, start: Start) -> None:
    """An indeterminate stage registers only what its latest attempt writes."""
    s = _reading(start, g.shuffled(2, _dealt(g)))
    s.fetch_fail("shuffle:2", 1, 1, 1, "e2")
    s.timer()
    s.finish("shuffle:1", "e1")
    assert s.succeed("shuffle:2", 0, "e3", attempt=0)["mapOutputs"]["2"] == [None, None, None]


def indeterminate_stage_with_a_fetch_failure_runs_whole(g: Graph, start: Start) -> None:
    """Its determinate parent reruns one map, but it keeps none of its own outputs."""
    last = g.repartition(2, g.shuffled(3, g.add(3)))
    s = start()
    s.submit(last)
    s.finish("shuffle:0", *EVERYWHERE)
    s.succeed("shuffle:1", 0, "e1")
    s.fetch_fail("shuffle:1", 1, 0, 1, "e2")
    s.timer()
    assert s.submitted == [("shuffle:0", 1, [1])]
    s.finish("shuffle:0")
    assert s.submitted == [("shuffle:1", 1, [0, 1, 2])]


def resubmitted_task_needs_no_rollback(g: Graph, start: Start) -> None:
    """Within one attempt, nothing has read the lost output yet."""
    last = _dealt(g)
    s = start()
    s.submit(last)
    s.finish("shuffle:0", "e4")
    s.succeed("shuffle:1", 0, "e2")
    s.on_task_set("taskResubmitted", "shuffle:1", partition=0)
    s.lose("e2")
    s.finish("shuffle:1", "e1")
    assert s.submitted == [("job:0", 0, [0, 1, 2])]


def stage_that_ends_incomplete_runs_whole(g: Graph, start: Start) -> None:
    """A loss that shows only at its completion also costs it every output."""
    last = _dealt(g)
    s = start()
    s.submit(last)
    s.finish("shuffle:0", "e4")
    s.succeed("shuffle:1", 0, "e2")
    s.lose("e2")
    s.succeed("shuffle:1", 1, "e1")
    s.succeed("shuffle:1", 2, "e1")
    assert s.submitted == [("shuffle:1", 1, [0, 1, 2])]


def next_job_writes_the_whole_shuffle_again(g: Graph, start: Start) -> None:
    """A new stage for a shuffle that lacks one output keeps none of the others."""
    last = _dealt(g)
    s = _reading(start, last)
    s.finish("job:0")
    s.lose("e2")
    s.submit(last)
    assert s.submitted == [("shuffle:1", 0, [0, 1, 2])]


def skipped_indeterminate_stage_aborts_too(g: Graph, start: Start) -> None:
    """A job that reuses the shuffle is no safer than the one that wrote it."""
    last = _dealt(g)
    s = _reading(start, last)
    s.finish("job:0")
    s.submit(last)
    s.succeed("job:1", 0, "e1")
    assert s.fetch_fail("job:1", 1, 1, 1, "e2")["ended"] == {"1": "indeterminate"}


def cache_does_not_prevent_the_abort(g: Graph, start: Start) -> None:
    """Persisting the input of the repartition leaves its level as it is."""
    cached = g.shuffled(3, g.add(1), persisted=True)
    s = _reading(start, g.repartition(3, cached))
    for partition in range(3):
        s.cache(cached, partition, "e4")
    s.succeed("job:0", 0, "e1")
    assert s.fetch_fail("job:0", 1, 1, 1, "e2")["ended"] == {"0": "indeterminate"}


def only_the_job_with_a_result_is_aborted(g: Graph, start: Start) -> None:
    """Another job on the same shuffle starts afresh, even if the failure was its own."""
    dealt = _dealt(g)
    s = _reading(start, g.map(dealt), g.map(dealt))
    s.succeed("job:0", 0, "e1")
    assert s.fetch_fail("job:1", 1, 1, 1, "e2")["ended"] == {"0": "indeterminate"}
    s.timer()
    assert s.submitted == [("shuffle:1", 1, [0, 1, 2])]


def abort_takes_the_jobs_on_the_same_rdd(g: Graph, start: Start) -> None:
    """abortStage fails every job that reaches the stage's RDD, with or without a result."""
    last = _dealt(g)
    s = _reading(start, last, last)
    s.succeed("job:1", 0, "e1")
    assert s.fetch_fail("job:0", 1, 1, 1, "e2")["ended"] == {"0": "indeterminate", "1": "indeterminate"}


def lost_determinate_side_of_a_join_recovers(g: Graph, start: Start) -> None:
    """The indeterminate side is whole, so nothing is rolled back."""
    last = g.shuffled(3, g.sample(g.shuffled(3, g.add(1))), g.add(1))
    s = _reading(start, last)
    s.finish("shuffle:2", "e4")
    s.succeed("job:0", 0, "e1")
    s.fetch_fail("job:0", 1, 2, 0, "e4")
    assert not s.timer()["ended"]


def write_off_reaches_the_indeterminate_side(g: Graph, start: Start) -> None:
    """The fetch failure names the determinate shuffle, so the abort waits until the other is submitted."""
    last = g.shuffled(3, g.sample(g.shuffled(3, g.add(1))), g.add(1))
    s = _reading(start, last)
    s.finish("shuffle:2", "e2")
    s.succeed("job:0", 0, "e1")
    assert not s.fetch_fail("job:0", 1, 2, 0, "e2")["ended"]
    step = s.timer()
    assert step["ended"] == {"0": "indeterminate"} and step["waiting"] == ["job:0"]
