"""Scenarios about failures, zombies and lost executors. story.py explains the shorthand."""

from recorders.placement.story import Start


def retry_goes_first(start: Start) -> None:
    """The freed slot is offered before the failure is known; then the retry precedes all other tasks."""
    s = start("e1@h1")
    s.submit("- - -", "0 e1 PROCESS")
    s.fail(0, "1 e1 PROCESS")
    s.succeed(1, "0 e1 PROCESS")
    s.succeed(0, "2 e1 PROCESS")


def retry_does_not_wait_again(start: Start) -> None:
    """A failure restarts no wait: a set that has reached ANY retries on whatever is free."""
    s = start("e1@h1 e2@h2 e3@h3")
    s.submit("h1 h1", "0 e1 NODE")
    s.offer("1 e2 ANY", after=3000)
    s.fail(1, "1 e2 ANY")


def abort_at_max_failures(start: Start) -> None:
    """The fourth failure of one task aborts its set; failures of different tasks are not added up."""
    s = start("e1@h1*2")
    s.submit("- -", "0 e1 PROCESS, 1 e1 PROCESS")
    for _ in range(3):
        s.fail(0, "0 e1 PROCESS")
        s.fail(1, "1 e1 PROCESS")
    s.fail(0, "aborted 0.0")
    s.fail(1)


def fetch_failure_makes_zombie(start: Start) -> None:
    """After a fetch failure a set launches nothing more and retries nothing; its tasks keep their slots."""
    s = start("e1@h1 e2@h2")
    s.submit("- - - - -", "0 e1 PROCESS, 1 e2 PROCESS", kind="ResultTask")
    s.fail_fetch(0, "2 e1 PROCESS")
    s.fail(1)
    s.offer(after=1000)
    s.submit("- -", "1.0/0 e2 PROCESS", stage=1)


def new_attempt_replaces_old(start: Start) -> None:
    """Submitting a new attempt makes the old one a zombie, so its pending tasks never launch."""
    s = start("e1@h1 e2@h2")
    s.submit("- - - -", "0 e1 PROCESS, 1 e2 PROCESS")
    s.submit("- -", attempt=1, partitions=[2, 3])
    s.succeed(0, "0.1/0 e1 PROCESS")
    s.fail(1, "0.1/1 e2 PROCESS")
    s.succeed("0.1/0")


def completed_partition_is_skipped(start: Start) -> None:
    """A pending task whose partition was completed by an earlier attempt is never launched."""
    s = start("e1@h1 e2@h2")
    s.submit("- -", "0 e1 PROCESS, 1 e2 PROCESS")
    s.fail_fetch(0)
    s.submit("h1 h1", "0.1/0 e1 NODE", attempt=1)
    s.succeed(1)
    s.complete(1)
    s.succeed("0.1/0")
    s.offer(after=3000)


def executor_lost_map_stage(start: Start) -> None:
    """Losing an executor requeues its finished map tasks (Resubmitted), then its running ones on top."""
    s = start("e1@h1 e2@h2")
    s.submit("- - - -", "0 e1 PROCESS, 1 e2 PROCESS")
    s.succeed(0, "2 e1 PROCESS")
    s.lose("e1", "resubmitted 0")
    s.succeed(1, "2 e2 PROCESS")
    s.succeed(2, "0 e2 PROCESS")
    s.succeed(0, "3 e2 PROCESS")


def executor_lost_result_stage(start: Start) -> None:
    """Finished result tasks are not run again when their executor is lost."""
    s = start("e1@h1 e2@h2")
    s.submit("- - -", "0 e1 PROCESS, 1 e2 PROCESS", kind="ResultTask")
    s.succeed(0, "2 e1 PROCESS")
    s.lose("e1")
    s.succeed(1, "2 e2 PROCESS")
    s.succeed(2)


def executor_lost_with_shuffle_service(start: Start) -> None:
    """With an external shuffle service, finished map tasks are not run again either."""
    s = start("e1@h1 e2@h2", externalShuffleService=True)
    s.submit("- - -", "0 e1 PROCESS, 1 e2 PROCESS")
    s.succeed(0, "2 e1 PROCESS")
    s.lose("e1")
    s.succeed(1, "2 e2 PROCESS")
    s.succeed(2)


def executor_lost_counts_as_failure(start: Start) -> None:
    """A lost executor counts towards spark.task.maxFailures only if the application caused the loss."""
    s = start("e1@h1 e2@h2 e3@h3 e4@h4", settings={"spark.task.maxFailures": 2})
    s.submit("-", "0 e1 PROCESS")
    s.lose("e1", "0 e2 PROCESS")
    s.lose("e2", "0 e3 PROCESS", causedByApp=False)
    s.lose("e3", "aborted 0.0")


def executor_lost_ends_wait(start: Start) -> None:
    """When the only preferred executor is lost its levels go, and the waiting tasks launch at once."""
    s = start("e1@h1 e2@h2*2")
    s.submit("e1@h1 e1@h1", "0 e1 PROCESS")
    s.lose("e1", "0 e2 ANY, 1 e2 ANY")


def requeue_order(start: Start) -> None:
    """The running tasks of a lost executor are stacked in launch order, so the last is relaunched first."""
    s = start("e1@h1*3")
    s.submit("- - -", "0 e1 PROCESS, 1 e1 PROCESS, 2 e1 PROCESS")
    s.lose("e1")
    s.add("e2@h2*3", "2 e2 PROCESS, 1 e2 PROCESS, 0 e2 PROCESS")


def failed_there_finished_elsewhere(start: Start) -> None:
    """A finished map task is Resubmitted even if only a failed launch of it was on the lost executor."""
    s = start("e1@h1 e2@h2")
    s.submit("- - -", "0 e1 PROCESS, 1 e2 PROCESS")
    s.fail(0, "2 e1 PROCESS")
    s.succeed(1, "0 e2 PROCESS")
    s.succeed(0)
    s.lose("e1", "resubmitted 0, 2 e2 PROCESS")
    s.succeed(2, "0 e2 PROCESS")


def success_clears_failure_count(start: Start) -> None:
    """A task that succeeded and is then Resubmitted starts again with no failures counted."""
    s = start("e1@h1 e2@h2", settings={"spark.task.maxFailures": 2})
    s.submit("- -", "0 e1 PROCESS, 1 e2 PROCESS")
    s.fail(0, "0 e1 PROCESS")
    s.succeed(0)
    s.lose("e1", "resubmitted 0")
    s.succeed(1, "0 e2 PROCESS")
    s.fail(0, "0 e2 PROCESS")
    s.fail(0, "aborted 0.0")


def no_retry_no_full_offer(start: Start) -> None:
    """A failure that needs no retry leads to no full offer, so other free slots stay idle."""
    s = start("e1@h1 e2@h2 e3@h3")
    s.submit("h3", "0 e3 NODE")
    s.submit("h1 h1 h1", "0.1/0 e1 NODE", attempt=1)
    s.succeed(0)
    s.complete(0)
    s.advance(3000)
    s.fail("0.1/0", "0.1/1 e1 NODE")
    s.offer("0.1/2 e2 ANY")


def drained_set_misses_new_executor(start: Start) -> None:
    """A set with nothing queued keeps its levels when an executor is added, so its retry is still local."""
    s = start("e1@h1 e2@h2")
    s.submit("e2@h2", "0 e2 PROCESS")
    s.add("e3@h3")
    s.fail(0, "0 e2 PROCESS")


def drained_set_forgets_levels_on_loss(start: Start) -> None:
    """Losing any executor recomputes levels; with its keys deleted, a set then retries anywhere."""
    s = start("e1@h1 e2@h2 e3@h3")
    s.submit("e2@h2", "0 e2 PROCESS")
    s.lose("e3")
    s.fail(0, "0 e1 ANY")


def resubmitted_but_never_launched(start: Start) -> None:
    """A task that failed on the lost executor and was completed by an earlier attempt is stuck for good."""
    s = start("e1@h1 e2@h2")
    s.submit("h2", "0 e2 NODE")
    s.submit("h1 h1", "0.1/0 e1 NODE", attempt=1)
    s.fail("0.1/0", "0.1/1 e1 NODE")
    s.succeed(0)
    s.complete(0)
    s.lose("e1", "resubmitted 0.1/0, 0.1/1 e2 ANY")
    s.succeed("0.1/1")
    s.offer(after=60000)
