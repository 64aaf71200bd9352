"""Fetch failures, lost executors, aborts and cancellation. See named.py."""

from collections.abc import Sequence
from typing import Any

from recorders.scheduler.graphs import Graph
from recorders.scheduler.script import Script, Start


def _reducing(
    g: Graph, start: Start, map_executors: Sequence[str] = ("e1", "e2", "e3"), **fields: Any
) -> Script:
    """A job whose one shuffle is written and whose three result tasks are running."""
    last = g.shuffled(3, g.add(len(map_executors)))
    s = start(**fields)
    s.submit(last)
    s.finish("shuffle:0", *map_executors)
    return s


def fetch_failure_reruns_only_missing_partitions(g: Graph, start: Start) -> None:
    """Both stages fail; after the timer, only the lost map and unfinished results run."""
    s = _reducing(g, start)
    s.succeed("job:0", 0, "e1")
    assert s.fetch_fail("job:0", 1, 0, 1, "e2")["failed"] == ["job:0", "shuffle:0"]
    s.timer()
    assert s.submitted == [("shuffle:0", 1, [1])]
    s.finish("shuffle:0")
    assert s.submitted == [("job:0", 1, [1, 2])]
    s.finish("job:0")


def fetch_failure_drops_all_outputs_of_the_executor(g: Graph, start: Start) -> None:
    """Even with a shuffle service; another executor on the same host keeps its outputs."""
    s = _reducing(g, start, ("e1", "e1", "e4"), externalShuffleService=True)
    assert s.fetch_fail("job:0", 0, 0, 0, "e1")["mapOutputs"]["0"] == [None, None, "e4"]
    s.timer()


def fetch_failure_drops_the_executors_cached_blocks(g: Graph, start: Start) -> None:
    """The executor blamed for a failed fetch is removed from the block manager too."""
    source = g.add(1, persisted=True)
    last = g.shuffled(1, source)
    s = start()
    s.submit(last)
    s.cache(source, 0, "e2")
    s.finish("shuffle:0", "e2")
    s.fetch_fail("job:0", 0, 0, 0, "e2")
    assert s.timer()["submitted"][0]["locs"] == [[]]


def fetch_failures_of_one_attempt_share_a_timer(g: Graph, start: Start) -> None:
    """The second failure drops more outputs but starts no second timer."""
    s = _reducing(g, start)
    s.fetch_fail("job:0", 0, 0, 0, "e1")
    assert s.fetch_fail("job:0", 1, 0, 1, "e2")["timers"] == 1
    s.timer()
    assert s.submitted == [("shuffle:0", 1, [0, 1])]


def fetch_failure_from_an_old_attempt_is_ignored(g: Graph, start: Start) -> None:
    """Once a newer attempt exists, an older one's fetch failure changes nothing."""
    s = _reducing(g, start)
    s.fetch_fail("job:0", 0, 0, 0, "e1")
    s.timer()
    s.finish("shuffle:0", "e3")
    step = s.fetch_fail("job:0", 1, 0, 1, "e2", attempt=0)
    assert step["running"] == ["job:0"] and step["mapOutputs"]["0"] == ["e3", "e2", "e3"]


def fetch_failure_while_waiting_for_the_rerun(g: Graph, start: Start) -> None:
    """The attempt is still the latest, so it counts: stages can be in two sets at once."""
    s = _reducing(g, start)
    s.fetch_fail("job:0", 0, 0, 0, "e1")
    s.timer()
    step = s.fetch_fail("job:0", 1, 0, 1, "e2")
    assert step["waiting"] + step["running"] == step["failed"] == ["job:0", "shuffle:0"]
    assert not s.timer()["submitted"]
    s.finish("shuffle:0", "e3")
    assert s.submitted == [("shuffle:0", 2, [1])]


def repeated_fetch_failure_spares_the_new_output(g: Graph, start: Start) -> None:
    """The output has moved and the executor is already written off at this task's epoch."""
    s = _reducing(g, start, ("e1", "e1", "e1"))
    s.fetch_fail("job:0", 0, 0, 0, "e1")
    s.timer()
    s.succeed("shuffle:0", 0, "e3")
    s.succeed("shuffle:0", 1, "e1")
    assert s.fetch_fail("job:0", 1, 0, 0, "e1")["mapOutputs"]["0"] == ["e3", "e1", None]


def new_job_waits_for_the_timer_of_a_failed_parent(g: Graph, start: Start) -> None:
    """submitStage leaves a failed stage alone; the timer then sees the cache afresh."""
    last = g.shuffled(1, g.add(1), persisted=True)
    s = start()
    s.submit(last)
    s.finish("shuffle:0", "e1")
    s.fetch_fail("job:0", 0, 0, 0, "e1")
    assert s.submit(last)["calls"] == ["job:1", "shuffle:0"] and not s.submitted
    s.cache(last, 0, "e2")
    assert s.timer()["running"] == ["job:0", "shuffle:0"]


def resubmitted_map_stage_with_nothing_missing(g: Graph, start: Start) -> None:
    """Another job has already repaired it: it completes at once, without a task set."""
    s = _reducing(g, start)
    s.lose("e2")
    s.submit(1)
    s.finish("shuffle:0")
    s.fetch_fail("job:0", 0, 0)
    assert s.timer()["calls"] == ["shuffle:0", "job:0"] and s.submitted == [("job:0", 1, [0, 1, 2])]


def fetch_failure_cascades_over_two_shuffles(g: Graph, start: Start) -> None:
    """The rerun of the nearer shuffle needs the farther one, which lost an output too."""
    last = g.shuffled(1, g.shuffled(2, g.add(2)))
    s = start()
    s.submit(last)
    s.finish("shuffle:0", "e1", "e2")
    s.finish("shuffle:1", "e2", "e1")
    s.fetch_fail("job:0", 0, 1, 0, "e2")
    assert s.timer()["waiting"] == ["job:0", "shuffle:1"]
    assert s.submitted == [("shuffle:0", 1, [1])]
    s.finish("shuffle:0")
    assert s.submitted == [("shuffle:1", 1, [0])]
    s.finish("shuffle:1")
    s.finish("job:0")


def skipped_stage_reruns_as_attempt_one(g: Graph, start: Start) -> None:
    """Being skipped uses up attempt 0."""
    s = _reducing(g, start)
    s.finish("job:0")
    s.submit(1)
    s.fetch_fail("job:1", 0, 0, 2, "e3")
    s.timer()
    assert s.submitted == [("shuffle:0", 1, [2])]


def abort_after_four_consecutive_failed_attempts(g: Graph, start: Start) -> None:
    """The fourth fetch-failed attempt of a stage fails the job."""
    s = _reducing(g, start, ("e2",))
    for _ in range(3):
        s.fetch_fail("job:0", 0, 0, 0, "e2")
        s.timer()
        s.finish("shuffle:0", "e2")
    assert s.fetch_fail("job:0", 0, 0, 0, "e2")["ended"] == {"0": "maxAttempts"}


def stage_success_resets_the_failure_count(g: Graph, start: Start) -> None:
    """Three failures, a success and a fourth failure do not abort."""
    last = g.shuffled(1, g.shuffled(1, g.add(1)))
    s = start()
    s.submit(last)
    for _ in range(3):
        s.finish("shuffle:0", "e1")
        s.fetch_fail("shuffle:1", 0, 0, 0, "e1")
        s.timer()
    s.finish("shuffle:0", "e1")
    s.finish("shuffle:1", "e2")
    s.fetch_fail("job:0", 0, 1, 0, "e2")
    s.timer()
    assert not s.fetch_fail("shuffle:1", 0, 0, 0, "e1")["ended"]


def late_result_from_an_old_attempt_counts(g: Graph, start: Start) -> None:
    """A result task of a failed attempt still finishes its partition."""
    s = _reducing(g, start)
    s.fetch_fail("job:0", 0, 0, 0, "e1")
    s.succeed("job:0", 1, "e2")
    s.timer()
    s.finish("shuffle:0", "e2")
    assert s.submitted == [("job:0", 1, [0, 2])]
    s.succeed("job:0", 0, "e2")
    assert s.succeed("job:0", 2, "e3", attempt=0)["ended"] == {"0": "succeeded"}


def _retrying_a_map_stage(g: Graph, start: Start) -> Script:
    """Attempt 0 of shuffle:1 blamed e1 for a fetch; attempt 1 lacks only partition 1."""
    last = g.shuffled(1, g.shuffled(2, g.add(1)))
    s = start()
    s.submit(last)
    s.finish("shuffle:0", "e1")
    s.fetch_fail("shuffle:1", 0, 0, 0, "e1")
    s.timer()
    s.finish("shuffle:0", "e2")
    s.succeed("shuffle:1", 0, "e2")
    return s


def late_map_output_from_an_old_attempt_counts(g: Graph, start: Start) -> None:
    """It is registered and can complete the newer attempt; a duplicate then overwrites it."""
    s = _retrying_a_map_stage(g, start)
    assert s.succeed("shuffle:1", 1, "e3", attempt=0)["running"] == ["job:0"]
    assert s.succeed("shuffle:1", 1, "e2")["mapOutputs"]["1"] == ["e2", "e2"]


def late_map_output_from_a_failed_executor_is_ignored(g: Graph, start: Start) -> None:
    """Its epoch is too old: the partition stops pending, stays missing and is run again."""
    s = _retrying_a_map_stage(g, start)
    s.succeed("shuffle:1", 1, "e1", attempt=0)
    assert s.submitted == [("shuffle:1", 2, [1])]
    assert s.finish("shuffle:1", "e1")["running"] == ["job:0"]


def executor_loss_without_shuffle_service(g: Graph, start: Start) -> None:
    """Outputs vanish, but nothing reruns until a task fails to find them."""
    s = _reducing(g, start)
    step = s.lose("e2")
    assert step["mapOutputs"]["0"] == ["e1", None, "e3"] and step["running"] == ["job:0"]
    s.fetch_fail("job:0", 0, 0)
    s.timer()
    assert s.submitted == [("shuffle:0", 1, [1])]


def executor_loss_with_shuffle_service(g: Graph, start: Start) -> None:
    """Map outputs survive; cached blocks do not."""
    last = g.shuffled(1, g.add(2), persisted=True)
    s = start(externalShuffleService=True)
    s.submit(last)
    s.finish("shuffle:0", "e1", "e2")
    s.cache(last, 0, "e2")
    s.finish("job:0", "e2")
    assert s.lose("e2")["mapOutputs"]["0"] == ["e1", "e2"]
    assert s.submit(last)["submitted"][0]["locs"] == [[]] and s.submitted[0][0] == "job:1"


def worker_loss_drops_the_whole_host(g: Graph, start: Start) -> None:
    """The shuffle service goes with the worker, and so do all outputs on its host."""
    s = _reducing(g, start, ("e1", "e2", "e4"), externalShuffleService=True)
    assert s.lose("e1", worker_lost=True)["mapOutputs"]["0"] == [None, "e2", None]


def executor_loss_during_a_map_stage_reruns_in_the_same_attempt(g: Graph, start: Start) -> None:
    """The task set reports its finished task as Resubmitted, which makes it pending again."""
    last = g.shuffled(1, g.add(2))
    s = start()
    s.submit(last)
    s.succeed("shuffle:0", 0, "e2")
    s.on_task_set("taskResubmitted", "shuffle:0", partition=0)
    s.lose("e2")
    assert not s.succeed("shuffle:0", 1, "e1")["submitted"]
    assert s.succeed("shuffle:0", 0, "e1")["running"] == ["job:0"]


def finished_sibling_reruns_when_the_child_wakes(g: Graph, start: Start) -> None:
    """A waiting stage checks all of its parents again each time one of them finishes."""
    last = g.shuffled(1, g.add(2), g.add(1))
    s = start()
    s.submit(last)
    s.finish("shuffle:0", "e1", "e2")
    s.lose("e2")
    s.finish("shuffle:1")
    assert s.submitted == [("shuffle:0", 1, [1])]


def _sharing(g: Graph, start: Start) -> Script:
    last = g.shuffled(1, g.add(2))
    s = start()
    s.submit(last)
    s.submit(last)
    return s


def aborted_task_set_fails_every_dependent_job(g: Graph, start: Start) -> None:
    """Both jobs fail, and a straggler of the removed stage registers nothing."""
    s = _sharing(g, start)
    assert s.on_task_set("taskSetAborted", "shuffle:0")["ended"] == {"0": "aborted", "1": "aborted"}
    assert s.succeed("shuffle:0", 0, "e1")["mapOutputs"]["0"] == [None, None]


def abort_fails_jobs_that_only_share_the_rdd(g: Graph, start: Start) -> None:
    """stageDependsOn compares RDDs, so a job on the same RDD fails without sharing a stage."""
    source = g.add(1)
    shuffled, mapped, unrelated = g.shuffled(1, source), g.map(source), g.add(1)
    s = start()
    for rdd in (shuffled, mapped, unrelated):
        s.submit(rdd)
    assert s.on_task_set("taskSetAborted", "shuffle:0")["ended"] == {"0": "aborted", "1": "aborted"}


def abort_spares_a_job_behind_an_available_shuffle(g: Graph, start: Start) -> None:
    """stageDependsOn does not look past a map stage that has all its outputs."""
    s = _reducing(g, start)
    s.submit(0)
    assert s.on_task_set("taskSetAborted", "job:1")["ended"] == {"1": "aborted"}


def cancelled_job_leaves_a_shared_stage_running(g: Graph, start: Start) -> None:
    """Only stages that no other job needs are removed."""
    s = _sharing(g, start)
    assert s.play("cancelJob", job=0)["running"] == ["shuffle:0"]
    s.finish("shuffle:0")
    assert s.submitted == [("job:1", 0, [0])]


def cancelled_job_leaves_its_map_outputs(g: Graph, start: Start) -> None:
    """The next job's new stage starts at attempt 0 with only the missing partitions."""
    s = _reducing(g, start)
    s.fetch_fail("job:0", 0, 0, 1, "e2")
    s.play("cancelJob", job=0)
    assert not s.timer()["calls"]
    s.submit(1)
    assert s.submitted == [("shuffle:0", 0, [1])]


def late_abort_and_cancellation_are_ignored(g: Graph, start: Start) -> None:
    """Neither changes anything once the job has ended."""
    s = _reducing(g, start)
    s.finish("job:0")
    assert not s.on_task_set("taskSetAborted", "job:0")["ended"]
    assert not s.play("cancelJob", job=0)["ended"]


def abort_of_a_finished_map_stage_fails_no_job(g: Graph, start: Start) -> None:
    """Its outputs all exist, so no job depends on it any more."""
    s = _reducing(g, start)
    assert not s.on_task_set("taskSetAborted", "shuffle:0")["ended"]
    assert s.finish("job:0")["ended"] == {"0": "succeeded"}
