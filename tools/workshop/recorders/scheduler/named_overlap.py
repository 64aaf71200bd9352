"""Jobs that run at the same time, and the ways to cancel them. See named.py."""

from recorders.scheduler.graphs import Graph
from recorders.scheduler.script import Script, Start

BOTH = {"0": "cancelled", "1": "cancelled"}


def _two_jobs_on_one_shuffle(g: Graph, start: Start) -> Script:
    last = g.shuffled(2, g.add(2))
    s = start()
    s.submit(last, group="first")
    s.submit(last, group="second")
    return s


def second_job_shares_the_running_stage(g: Graph, start: Start) -> None:
    """The second job gets only a result stage. Both wait for one map stage, and are
    submitted oldest first."""
    s = _two_jobs_on_one_shuffle(g, start)
    assert s.created == ["job:1"] and not s.submitted
    s.finish("shuffle:0")
    assert s.submitted == [("job:0", 0, [0, 1]), ("job:1", 0, [0, 1])]
    assert s.finish("job:1")["removed"] == ["job:1"]
    assert s.finish("job:0")["removed"] == ["job:0", "shuffle:0"]


def late_job_shares_the_finished_stage(g: Graph, start: Start) -> None:
    """While the first job lives, a new one takes its finished map stage, and gets no new stage to skip."""
    last = g.shuffled(2, g.add(2))
    s = start()
    s.submit(last)
    s.finish("shuffle:0")
    s.submit(last)
    assert s.created == ["job:1"] and s.submitted == [("job:1", 0, [0, 1])]


def cancelled_group_leaves_the_shared_stage(g: Graph, start: Start) -> None:
    """The stage that a cancelled job created runs on for the job that shares it."""
    s = _two_jobs_on_one_shuffle(g, start)
    step = s.play("cancelJobGroup", group="first")
    assert step["ended"] == {"0": "cancelled"} and step["running"] == ["shuffle:0"]
    s.finish("shuffle:0")
    assert s.finish("job:1")["ended"] == {"1": "succeeded"}


def group_cancels_all_its_jobs_and_no_other(g: Graph, start: Start) -> None:
    """Jobs with another group, or with none, go on."""
    last = g.add(1)
    s = start()
    for group in ("g", "g", "other", None):
        s.submit(last, group=group)
    assert s.play("cancelJobGroup", group="g")["ended"] == BOTH
    assert not s.play("cancelJobGroup", group="g")["ended"]


def cancelled_group_takes_new_jobs(g: Graph, start: Start) -> None:
    """cancelJobGroup says nothing about the jobs that come later."""
    last = g.add(1)
    s = start()
    s.play("cancelJobGroup", group="g")
    s.submit(last, group="g")
    assert s.finish("job:0")["ended"] == {"0": "succeeded"}


def future_jobs_of_a_group_get_no_stage(g: Graph, start: Start) -> None:
    """After cancelJobGroupAndFutureJobs, a job of the group takes an id and fails at once."""
    last = g.shuffled(1, g.add(1))
    s = start()
    s.submit(last, group="g")
    s.play("cancelJobGroup", group="g", futureJobs=True)
    assert s.submit(last, group="g")["ended"] == {"1": "cancelled"} and not s.created
    s.submit(last)
    assert s.submitted == [("shuffle:0", 0, [0])]


def any_one_tag_cancels_a_job(g: Graph, start: Start) -> None:
    """A tag is matched whole."""
    last = g.add(1)
    s = start()
    for tags in (["a", "b"], ["b"], ["ab"]):
        s.submit(last, tags=tags)
    assert s.play("cancelJobsWithTag", tag="b")["ended"] == BOTH
    assert not s.play("cancelJobsWithTag", tag="a")["ended"]


def cancelling_a_stage_cancels_its_jobs(g: Graph, start: Start) -> None:
    """Every job that holds the stage ends. A stage that is gone cancels nothing."""
    s = _two_jobs_on_one_shuffle(g, start)
    assert s.play("cancelStage", stage="shuffle:0")["ended"] == BOTH
    s.play("cancelStage", stage="shuffle:0")


def cancelling_a_finished_stage_cancels_its_job(g: Graph, start: Start) -> None:
    """A job holds its finished stages too."""
    last = g.shuffled(1, g.add(1))
    s = start()
    s.submit(last)
    s.finish("shuffle:0")
    assert s.play("cancelStage", stage="shuffle:0")["ended"] == {"0": "cancelled"}


def cancel_all_ends_separate_jobs(g: Graph, start: Start) -> None:
    """Each job that created a running stage is cancelled."""
    left, right = g.shuffled(1, g.add(1)), g.add(2)
    s = start()
    s.submit(left)
    s.submit(right)
    assert s.play("cancelAllJobs")["ended"] == BOTH


def cancel_all_forgets_a_job_that_only_waits(g: Graph, start: Start) -> None:
    """A job that waits for another's stage is missed. Its result stage is never submitted,
    and it never ends."""
    s = _two_jobs_on_one_shuffle(g, start)
    assert s.play("cancelAllJobs")["ended"] == {"0": "cancelled"}
    step = s.finish("shuffle:0")
    assert not step["submitted"] and not step["ended"] and not step["waiting"]


def aborted_shared_stage_fails_both_jobs(g: Graph, start: Start) -> None:
    """Both jobs need it."""
    s = _two_jobs_on_one_shuffle(g, start)
    assert s.on_task_set("taskSetAborted", "shuffle:0")["ended"] == {"0": "aborted", "1": "aborted"}


def one_retry_serves_both_jobs(g: Graph, start: Start) -> None:
    """Two jobs that miss the same map output share its second attempt."""
    s = _two_jobs_on_one_shuffle(g, start)
    s.finish("shuffle:0", "e1", "e2")
    for job in ("job:0", "job:1"):
        s.fetch_fail(job, 0, shuffle=0, map_index=1, executor="e2")
    s.timer()
    assert s.submitted == [("shuffle:0", 1, [1])]
    s.finish("shuffle:0")
    assert s.submitted == [("job:0", 1, [0, 1]), ("job:1", 1, [0, 1])]
