"""Scenarios about levels, waits and the order of task sets. story.py explains the shorthand."""

from recorders.placement.story import Start

LADDER = "e1@h1 e2@h1 e3@h2 e4@h3"
RACKS = {"h1": "r1", "h2": "r1", "h3": "r2"}


def no_preference(start: Start) -> None:
    """Tasks without locations launch at once, one per executor per pass, reported as PROCESS_LOCAL."""
    s = start("e1@h1*2 e2@h2 e3@h3*2")
    s.submit("- - - - - -", "0 e1 PROCESS, 1 e2 PROCESS, 2 e3 PROCESS, 3 e1 PROCESS, 4 e3 PROCESS")
    s.succeed(1, "5 e2 PROCESS")


def best_level_first(start: Start) -> None:
    """Every executor is tried at a level before any is tried at the next one."""
    s = start("e1@h1 e2@h2 e3@h3")
    s.submit("- h2 e3@h3", "2 e3 PROCESS, 1 e2 NODE, 0 e1 PROCESS")


def wait_at_each_level(start: Start) -> None:
    """A set waits 3 s at PROCESS_LOCAL, then at NODE_LOCAL, then at RACK_LOCAL, before it takes ANY."""
    s = start(LADDER, racks=RACKS)
    s.submit("e1@h1 e1@h1 e1@h1 e1@h1", "0 e1 PROCESS")
    for launch in ("1 e2 NODE", "2 e3 RACK", "3 e4 ANY"):
        s.offer(after=2999)
        s.offer(launch, after=1)


def waits_run_out_together(start: Start) -> None:
    """Time alone launches nothing; one late offer passes all the levels whose waits add up to less."""
    s = start(LADDER, racks=RACKS)
    s.submit("e1@h1 e1@h1 e1@h1 e1@h1", "0 e1 PROCESS")
    s.offer("1 e2 NODE, 2 e3 RACK", after=8000)
    s.offer(after=999)
    s.offer("3 e4 ANY", after=1)


def wait_zero(start: Start) -> None:
    """With spark.locality.wait at 0 nothing waits, but better placements are still made first."""
    s = start("e1@h3 e2@h2 e3@h1 e4@h1", racks=RACKS, settings={"spark.locality.wait": 0})
    s.submit("e4@h1 e4@h1 e4@h1 e4@h1", "0 e4 PROCESS, 1 e3 NODE, 2 e2 RACK, 3 e1 ANY")


def wait_per_level(start: Start) -> None:
    """The process and rack settings override spark.locality.wait; the unset node wait falls back to it."""
    s = start(
        LADDER,
        racks=RACKS,
        settings={
            "spark.locality.wait": 1000,
            "spark.locality.wait.process": 200,
            "spark.locality.wait.rack": 5000,
        },
    )
    s.submit("e1@h1 e1@h1 e1@h1 e1@h1", "0 e1 PROCESS")
    for wait, launch in ((200, "1 e2 NODE"), (1000, "2 e3 RACK"), (5000, "3 e4 ANY")):
        s.offer(after=wait - 1)
        s.offer(launch, after=1)


def no_racks_no_rack_wait(start: Start) -> None:
    """Host preferences without racks give only NODE_LOCAL and ANY, so there is a single wait."""
    s = start("e1@h1 e2@h2")
    s.submit("h1 h1", "0 e1 NODE")
    s.offer(after=2999)
    s.offer("1 e2 ANY", after=1)


def host_without_executor(start: Start) -> None:
    """If no preferred host has an executor there is nothing to wait for: the tasks launch as ANY."""
    s = start("e1@h1 e2@h2")
    s.submit("h9 e9@h9", "0 e1 ANY, 1 e2 ANY")


def host_without_executor_in_live_rack(start: Start) -> None:
    """A preferred host with no executor still counts for its rack, so the set starts at RACK_LOCAL."""
    s = start("e1@h3 e2@h2", racks=RACKS)
    s.submit("h1 h1", "0 e2 RACK")
    s.offer("1 e1 ANY", after=3000)


def unreachable_preference_still_waits(start: Start) -> None:
    """Once NODE_LOCAL is a level, a task that prefers a host with no executor waits there too."""
    s = start("e1@h1 e2@h2")
    s.submit("h1 h9", "0 e1 NODE")
    s.offer(after=2999)
    s.offer("1 e2 ANY", after=1)


def empty_level_is_skipped(start: Start) -> None:
    """A level with no pending task is left at once, and the next wait starts at that moment."""
    s = start("e1@h1 e2@h2 e3@h3")
    s.submit("e1@h1 e1@h1 h2 h2", "0 e1 PROCESS")
    s.advance(2000)
    s.succeed(0, "1 e1 PROCESS")
    s.offer("2 e2 NODE", after=500)
    s.offer(after=2999)
    s.offer("3 e3 ANY", after=1)


def no_preference_round_ignores_the_wait(start: Start) -> None:
    """The NO_PREF round is not limited by the wait, so it also launches NODE_LOCAL tasks early."""
    s = start("e1@h1 e2@h1 e3@h2 e4@h3")
    s.submit("e1@h1 e1@h1 e1@h1 -", "0 e1 PROCESS, 1 e2 NODE, 3 e3 PROCESS")
    s.offer("2 e4 ANY", after=6000)


def hdfs_cache(start: Start) -> None:
    """An HDFS-cached location is PROCESS_LOCAL on every executor of its host."""
    s = start("e1@h2 e2@h1 e3@h1")
    s.submit("hdfs:h1 hdfs:h1 hdfs:h1", "0 e2 PROCESS, 1 e3 PROCESS")
    s.offer(after=5999)
    s.offer("2 e1 ANY", after=1)


def several_locations(start: Start) -> None:
    """A task's locations all count equally; the order of executors and task indexes decides."""
    s = start("e1@h1 e2@h2")
    s.submit("h2+h1 h1 h2", "0 e1 NODE, 2 e2 NODE")
    s.succeed(0, "1 e1 NODE")


def rack_stack_order(start: Start) -> None:
    """A rack's tasks are stacked host by host, so a RACK_LOCAL launch need not take the lowest index."""
    s = start("e1@h3", racks={"h1": "r1", "h2": "r1", "h3": "r1"})
    s.submit("h1 h2 h1 h2", "1 e1 RACK")
    s.succeed(1, "3 e1 RACK")
    s.succeed(3, "0 e1 RACK")


def launch_without_refusal_restarts_clock(start: Start) -> None:
    """While no slot has been refused, even a launch on one executor's offer restarts the wait."""
    s = start("e1@h1 e2@h2")
    s.submit("h2 h1 h1 h1", "1 e1 NODE, 0 e2 NODE")
    s.advance(2000)
    s.succeed(1, "2 e1 NODE")
    s.advance(2000)
    s.succeed(0)
    s.offer(after=999)
    s.offer("3 e2 ANY", after=1)


def refusal_keeps_clock_running(start: Start) -> None:
    """After a slot has been refused, local launches on one executor's offer do not restart the wait."""
    s = start("e1@h1 e2@h2")
    s.submit("h1 h1 h1", "0 e1 NODE")
    s.advance(2000)
    s.succeed(0, "1 e1 NODE")
    s.offer("2 e2 ANY", after=1000)


def full_offer_restarts_clock(start: Start) -> None:
    """A full offer that launches and refuses nothing restarts the wait, at the best level it launched."""
    s = start("e1@h1 e2@h1 e3@h2")
    s.submit("h2 e1@h1 e1@h1 e1@h1 e1@h1 e1@h1", "1 e1 PROCESS")
    s.offer("2 e2 NODE, 0 e3 NODE", after=4000)
    s.advance(2999)
    s.succeed(0)
    s.offer("3 e3 ANY", after=1)


def local_launch_brings_level_back(start: Start) -> None:
    """A set that has reached ANY goes back to waiting when a restart follows a more local launch."""
    s = start("e1@h1 e2@h2")
    s.submit("h1 h1 h1 h1 h1", "0 e1 NODE")
    s.offer("1 e2 ANY", after=3000)
    s.succeed(1, "2 e2 ANY")
    s.succeed(0, "3 e1 NODE")
    s.succeed(2)
    s.offer("4 e2 ANY", after=3000)


def clock_runs_while_cluster_is_full(start: Start) -> None:
    """The wait counts from submission even if no slot is free, so a queued set may not wait at all."""
    s = start("e1@h1 e2@h2")
    s.submit("- -", "0 e1 PROCESS, 1 e2 PROCESS")
    s.submit("h1", stage=1)
    s.advance(3000)
    s.succeed(1, "1.0/0 e2 ANY")


def fifo_order(start: Start) -> None:
    """Task sets are served by job, then by stage id, whatever the order of submission."""
    s = start("e1@h1")
    s.submit("- -", "1.0/0 e1 PROCESS", stage=1, priority=1)
    s.submit("-", stage=3)
    s.submit("-", stage=2)
    s.succeed("1.0/0", "2.0/0 e1 PROCESS")
    s.succeed("2.0/0", "3.0/0 e1 PROCESS")
    s.succeed("3.0/0", "1.0/1 e1 PROCESS")


def later_set_takes_refused_slot(start: Start) -> None:
    """A slot that the first set refuses goes to the next; after its wait the first set takes it back."""
    s = start("e1@h1 e2@h2")
    s.submit("h1 h1", "0 e1 NODE")
    s.submit("h2 h2", "1.0/0 e2 NODE", stage=1, priority=1)
    s.advance(3000)
    s.succeed("1.0/0", "1 e2 ANY")


def executor_added_on_preferred_host(start: Start) -> None:
    """A new executor on a preferred host adds NODE_LOCAL, and a set at ANY moves up to it and waits."""
    s = start("e1@h1")
    s.submit("h2 h2 h2", "0 e1 ANY")
    s.advance(1000)
    s.add("e2@h2", "1 e2 NODE")
    s.succeed(0)
    s.offer(after=2999)
    s.offer("2 e1 ANY", after=1)


def submitted_before_any_executor(start: Start) -> None:
    """With no executor at submission, the first to arrive gets a task whatever its preference."""
    s = start("")
    s.submit("h2 h2")
    s.add("e1@h1", "0 e1 ANY")
    s.add("e2@h2", "1 e2 NODE")


def new_level_without_restart(start: Start) -> None:
    """A set that has waited its way to ANY moves up to a newly possible level, its clock unchanged."""
    s = start("e1@h2 e2@h3", racks=RACKS)
    s.submit("h1 h1 h1 h1", "0 e1 RACK")
    s.advance(3000)
    s.add("e3@h3", "1 e3 ANY")
    s.advance(1000)
    s.add("e4@h1", "2 e4 NODE")
    s.offer(after=4999)
    s.offer("3 e2 ANY", after=1)


def levels_follow_keys(start: Start) -> None:
    """Recomputed levels keep NODE_LOCAL while a live host is still a key, though its tasks have launched."""
    s = start("e1@h1")
    s.submit("h1 h9", "0 e1 NODE")
    s.add("e2@h2")
    s.offer("1 e2 ANY", after=3000)


def no_pref_level_has_no_wait(start: Start) -> None:
    """NO_PREF adds nothing to the time that it takes to reach ANY."""
    s = start("e1@h1 e2@h3", racks=RACKS)
    s.submit("h1 h1 - -", "0 e1 NODE, 2 e2 PROCESS")
    s.advance(6000)
    s.add("e3@h3*2", "3 e3 PROCESS, 1 e3 ANY")


def two_cpus_for_each_task(start: Start) -> None:
    """A task takes spark.task.cpus cores together, so an odd core and a small executor stay idle."""
    s = start("e1@h1*5 e2@h2 e3@h3*2", settings={"spark.task.cpus": 2})
    s.submit("- - - - -", "0 e1 PROCESS, 1 e3 PROCESS, 2 e1 PROCESS")
    s.succeed(1, "3 e3 PROCESS")
    s.succeed(0, "4 e1 PROCESS")
