"""Scenarios about which of several jobs gets a core. story.py explains the shorthand.

Job n has stage n unless a scenario says otherwise, and no task prefers any place.
"""

from typing import Any

from recorders.placement.story import Start, Story


def _submit(s: Story, job: int, tasks: int, launched: str = "", **fields: Any) -> None:
    fields = {"stage": job, **fields}
    s.submit(" ".join("-" * tasks), _on_e1(launched), priority=job, **fields)


def _succeed(s: Story, task: str, launched: str = "") -> None:
    s.succeed(task, _on_e1(launched))


def _on_e1(tasks: str) -> str:
    return ", ".join(f"{task} e1 PROCESS" for task in tasks.split())


def fifo_ignores_pools(start: Start) -> None:
    """Under FIFO the older job takes every core that it can use, whatever pools the jobs name."""
    s = start("e1@h1*2")
    _submit(s, 0, 3, "0 1", pool="b")
    _submit(s, 1, 2, pool="a")
    _succeed(s, "0", "2")
    _succeed(s, "1", "1.0/0")


def fifo_goes_by_job_before_stage(start: Start) -> None:
    """The late stage of an older job goes before the earlier stage of a newer one."""
    s = start("e1@h1")
    _submit(s, 1, 3, "1.0/0")
    _submit(s, 0, 1, stage=2)
    _succeed(s, "1.0/0", "2.0/0")
    _succeed(s, "2.0/0", "1.0/1")


def fair_takes_no_core_away(start: Start) -> None:
    """A new pool waits for a task to end. Then it gets the core, because it runs fewer tasks."""
    s = start("e1@h1*2", schedulerMode="FAIR")
    _submit(s, 0, 4, "0 1", pool="a")
    _submit(s, 1, 2, pool="b")
    _succeed(s, "0", "1.0/0")
    _succeed(s, "1", "2")
    _succeed(s, "1.0/0", "1.0/1")


def fair_sorts_once_a_round(start: Start) -> None:
    """The queue is sorted once for a round of offers, so the first pool takes all the cores
    that come at once."""
    s = start("", schedulerMode="FAIR")
    _submit(s, 0, 4, pool="b")
    _submit(s, 1, 4, pool="a")
    s.add("e1@h1*3", _on_e1("1.0/0 1.0/1 1.0/2"))
    _succeed(s, "1.0/0", "0")


def fair_counts_the_ended_task_as_gone(start: Start) -> None:
    """When a core is offered, the task that freed it no longer counts for its pool."""
    s = start("e1@h1", schedulerMode="FAIR")
    _submit(s, 0, 3, "0", pool="a")
    _submit(s, 1, 1, pool="b")
    _succeed(s, "0", "1")
    _succeed(s, "1", "2")
    _succeed(s, "2", "1.0/0")


def default_pool_is_fair_without_a_file(start: Start) -> None:
    """With no allocation file, the jobs that name no pool share the cores."""
    s = start("e1@h1*2", schedulerMode="FAIR")
    _submit(s, 0, 4, "0 1")
    _submit(s, 1, 2)
    _succeed(s, "0", "1.0/0")


def default_pool_is_fifo_with_a_file(start: Start) -> None:
    """If an allocation file does not describe the default pool, that is FIFO."""
    s = start("e1@h1*2", schedulerMode="FAIR", pools=[{"name": "other"}])
    _submit(s, 0, 4, "0 1")
    _submit(s, 1, 2)
    _succeed(s, "0", "2")


def undescribed_pool_is_fifo(start: Start) -> None:
    """A pool that only a job names is made on the spot, and is FIFO within."""
    s = start("e1@h1*2", schedulerMode="FAIR")
    _submit(s, 0, 4, "0 1", pool="a")
    _submit(s, 1, 2, pool="a")
    _succeed(s, "0", "2")


def weights_divide_the_cores(start: Start) -> None:
    """A pool of weight 3 comes to hold three cores for each one of a pool of weight 1."""
    s = start("e1@h1*4", schedulerMode="FAIR", pools=[{"name": "b", "weight": 3}])
    _submit(s, 0, 9, "0 1 2 3", pool="a")
    _submit(s, 1, 9, pool="b")
    for task in range(3):
        _succeed(s, str(task), f"1.0/{task}")
    _succeed(s, "3", "4")


def min_share_comes_before_weight(start: Start) -> None:
    """A pool below its minShare goes first, however heavy the other is."""
    pools = [{"name": "a", "weight": 100}, {"name": "b", "minShare": 2}]
    s = start("e1@h1*3", schedulerMode="FAIR", pools=pools)
    _submit(s, 0, 9, "0 1 2", pool="a")
    _submit(s, 1, 9, pool="b")
    _succeed(s, "0", "1.0/0")
    _succeed(s, "1", "1.0/1")
    _succeed(s, "2", "3")


def the_needier_pool_goes_first(start: Start) -> None:
    """Of two pools below their minShare, the one with the smaller part of it goes first."""
    pools = [{"name": "a", "minShare": 3}, {"name": "b", "minShare": 9}]
    s = start("e1@h1*4", schedulerMode="FAIR", pools=pools)
    _submit(s, 0, 9, "0 1 2 3", pool="a")
    _submit(s, 1, 9, pool="b")
    for task in range(3):
        _succeed(s, str(task), f"1.0/{task}")
    _succeed(s, "3", "4")


def ties_go_by_name_as_text(start: Start) -> None:
    """Within a FAIR pool, stage 10 goes before stage 9 when both run as many tasks."""
    s = start("", schedulerMode="FAIR")
    _submit(s, 9, 1)
    _submit(s, 10, 1)
    s.add("e1@h1", _on_e1("10.0/0"))


def a_zombie_counts_for_its_pool(start: Start) -> None:
    """The running tasks of a set that launches nothing more still count against its pool."""
    s = start("e1@h1*3", schedulerMode="FAIR")
    _submit(s, 0, 3, "0 1 2", pool="a")
    _submit(s, 1, 2, pool="b")
    s.fail_fetch(0, _on_e1("1.0/0"))
    _submit(s, 2, 1, pool="a")
    _succeed(s, "1.0/0", "1.0/1")
