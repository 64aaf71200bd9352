"""Scenarios about stragglers and their copies. story.py explains the shorthand."""

from typing import Any

from recorders.placement.story import Start, Story

COPY = "straggler 1, 1 e1 PROCESS copy"


def _lagging(start: Start, executors: str = "e1@h1 e2@h2", records: int = 0, **settings: Any) -> Story:
    """Of two tasks, the one on e1 has succeeded after a second, and the one on e2 runs on."""
    s = start(executors, speculation={"enabled": True, **settings})
    s.submit("- -", "0 e1 PROCESS, 1 e2 PROCESS")
    s.advance(1000)
    s.succeed(0, records=records)
    return s


def _racing(start: Start) -> Story:
    """Task 1 of three runs on e2, and its copy on e1. Task 2 has a copy waiting, and keeps the set alive."""
    s = start("e1@h1 e2@h2*2", speculation={"enabled": True, "quantile": 0})
    s.submit("- - h2", "2 e2 NODE, 0 e1 PROCESS, 1 e2 PROCESS")
    s.advance(1000)
    s.succeed(0)
    s.speculate("straggler 2, straggler 1, 1 e1 PROCESS copy", after=3001)
    return s


def no_copy_unless_speculation_is_on(start: Start) -> None:
    """It is off by default."""
    s = start("e1@h1 e2@h2")
    s.submit("- -", "0 e1 PROCESS, 1 e2 PROCESS")
    s.advance(1000)
    s.succeed(0)
    s.speculate(after=60000)


def copy_after_three_times_the_median(start: Start) -> None:
    """The task must have run for strictly longer than that, and is marked only once."""
    s = _lagging(start)
    s.speculate(after=2000)
    s.speculate(COPY, after=1)
    s.speculate(after=60000)


def multiplier_sets_the_threshold(start: Start) -> None:
    """At 1.5, half as long again as the median is enough."""
    s = _lagging(start, multiplier=1.5)
    s.speculate(after=500)
    s.speculate(COPY, after=1)


def threshold_is_at_least_the_minimum_runtime(start: Start) -> None:
    """Short tasks are not worth a copy."""
    s = _lagging(start, minTaskRuntimeMs=5000)
    s.speculate(after=4000)
    s.speculate(COPY, after=1)


def quantile_is_rounded_down(start: Start) -> None:
    """Of four tasks, 0.9 means three."""
    s = start("e1@h1*2 e2@h2*2", speculation={"enabled": True})
    s.submit("- - - -", "0 e1 PROCESS, 1 e2 PROCESS, 2 e1 PROCESS, 3 e2 PROCESS")
    s.advance(1000)
    s.succeed(0)
    s.succeed(2)
    s.speculate(after=9000)
    s.succeed(3)
    s.speculate(COPY)


def median_of_two_is_the_longer(start: Start) -> None:
    """The two durations are not averaged."""
    s = start("e1@h1*2 e2@h2", speculation={"enabled": True})
    s.submit("- - -", "0 e1 PROCESS, 1 e2 PROCESS, 2 e1 PROCESS")
    s.advance(1000)
    s.succeed(0)
    s.advance(1000)
    s.succeed(2)
    s.speculate(after=4000)
    s.speculate(COPY, after=1)


def only_task_gets_no_copy(start: Start) -> None:
    """There is nothing to compare it with."""
    s = start("e1@h1 e2@h2", speculation={"enabled": True, "quantile": 0})
    s.submit("-", "0 e1 PROCESS")
    s.speculate(after=60000)


def duration_threshold_serves_small_sets(start: Start) -> None:
    """It needs no success, but only applies to a set that would fit on one executor."""
    s = start("e1@h1*4 e2@h2", speculation={"enabled": True, "durationThresholdMs": 2000})
    s.submit("h1", "0 e1 NODE")
    s.submit("h1 h1 h1", "1.0/0 e1 NODE, 1.0/1 e1 NODE, 1.0/2 e1 NODE", stage=1)
    s.speculate(after=2000)
    s.speculate("straggler 0, 0 e2 ANY copy", after=1)


def duration_threshold_gives_way_to_the_median(start: Start) -> None:
    """Once the quantile is reached it is not looked at."""
    s = _lagging(start, durationThresholdMs=1500)
    s.speculate(after=1000)
    s.speculate(COPY, after=1001)


def copy_never_runs_on_the_same_host(start: Start) -> None:
    """It waits, although a core is free there, until an executor joins on another host."""
    s = _lagging(start, "e1@h1 e2@h1")
    s.speculate("straggler 1", after=3000)
    s.offer(after=10000)
    s.add("e3@h2", "1 e3 PROCESS copy")


def copy_avoids_the_host_of_a_failed_attempt(start: Start) -> None:
    """Every earlier launch of the task counts, not just the running one."""
    s = _lagging(start)
    s.fail(1, "1 e1 PROCESS")
    s.speculate("straggler 1", after=3001)


def copy_prefers_another_replica(start: Start) -> None:
    """It is placed by the same levels as any task, but waits for none of them."""
    s = start("e1@h1 e2@h2 e3@h3", speculation={"enabled": True})
    s.submit("h1 h2+h3", "0 e1 NODE, 1 e2 NODE")
    s.advance(1000)
    s.succeed(0)
    s.speculate("straggler 1, 1 e3 NODE copy", after=2001)


def waiting_task_goes_before_a_copy(start: Start) -> None:
    """A copy takes only a core that no other task of its set can have."""
    s = start("e1@h1 e2@h2", speculation={"enabled": True, "quantile": 0.25})
    s.submit("- - - -", "0 e1 PROCESS, 1 e2 PROCESS")
    s.advance(1000)
    s.succeed(0, "2 e1 PROCESS")
    s.speculate("straggler 1", after=2001)
    s.succeed(2, "3 e1 PROCESS")
    s.succeed(3, "1 e1 PROCESS copy")


def copy_wins(start: Start) -> None:
    """The original is killed, and keeps its core until it says so."""
    s = _lagging(start)
    s.speculate(COPY, after=2001)
    s.submit("- -", stage=1)
    s.succeed(1, "kill 1 e2, 1.0/0 e1 PROCESS", on="e1")
    s.die(1, "1.0/1 e2 PROCESS")


def original_wins(start: Start) -> None:
    """Then it is the copy that is killed."""
    s = _lagging(start)
    s.speculate(COPY, after=2001)
    s.succeed(1, "kill 1 e1", on="e2")
    s.die(1)


def failure_of_one_copy_launches_nothing(start: Start) -> None:
    """The other is still running. Only when that fails too is the task tried again."""
    s = _lagging(start)
    s.speculate(COPY, after=2001)
    s.fail(1, on="e2")
    s.fail(1, "1 e1 PROCESS")


def failed_copy_is_replaced_elsewhere(start: Start) -> None:
    """The original is marked again."""
    s = _lagging(start, "e1@h1 e2@h2 e3@h3")
    s.speculate(COPY, after=2001)
    s.fail(1, on="e1")
    s.speculate("straggler 1, 1 e3 PROCESS copy")


def loser_is_not_resubmitted_with_its_executor(start: Start) -> None:
    """It wrote no output, even if it finished before the kill reached it."""
    s = _racing(start)
    s.succeed(1, "kill 1 e2, 2 e1 ANY copy", on="e1")
    s.succeed(1)
    s.lose("e2")


def winner_is_resubmitted_with_its_executor(start: Start) -> None:
    """The task then runs again, but only once the loser has reported."""
    s = _racing(start)
    s.succeed(1, "kill 1 e2, 2 e1 ANY copy", on="e1")
    s.lose("e1", "resubmitted 0, resubmitted 1")
    s.die(1, "0 e2 PROCESS")
    s.succeed(0, "1 e2 PROCESS")


def zombie_gets_no_copies(start: Start) -> None:
    """A newer attempt of the stage ends speculation in the older one."""
    s = _lagging(start)
    s.submit("-", "0.1/0 e1 PROCESS", attempt=1, partitions=[1])
    s.speculate(after=60000)


def efficient_task_is_given_twice_as_long(start: Start) -> None:
    """It reads at 0.75 of the usual rate, so it is long because its input is."""
    s = _lagging(start, records=1000)
    s.advance(3000)
    s.heartbeat(1, "e2", 3000)
    s.speculate()
    s.speculate(after=2000)
    s.speculate(COPY, after=1)


def inefficient_task_gets_its_copy_at_once(start: Start) -> None:
    """One record fewer puts it under 0.75 of the usual rate."""
    s = _lagging(start, records=1000)
    s.advance(3000)
    s.heartbeat(1, "e2", 2999)
    s.speculate(COPY)


def task_without_a_heartbeat_counts_as_inefficient(start: Start) -> None:
    """Its rate is taken to be zero."""
    _lagging(start, records=1000).speculate(COPY, after=2001)


def rate_is_ignored_if_no_finished_task_read_anything(start: Start) -> None:
    """There is then no usual rate to reach."""
    s = _lagging(start)
    s.advance(3000)
    s.heartbeat(1, "e2", 9000)
    s.speculate(COPY)


def efficiency_can_be_turned_off(start: Start) -> None:
    """Then only the time counts."""
    s = _lagging(start, records=1000, efficiency=False)
    s.advance(3000)
    s.heartbeat(1, "e2", 9000)
    s.speculate(COPY)
