"""Jobs that only write a shuffle, as adaptive execution submits them. See named.py."""

from recorders.scheduler.graphs import Graph
from recorders.scheduler.script import Start


def map_stage_job_has_no_result_stage(g: Graph, start: Start) -> None:
    """It ends with its map stage. The job that reads the shuffle makes that stage anew, and skips it."""
    last = g.shuffled(2, g.add(2))
    s = start()
    s.submit_map_stage(0)
    assert s.created == ["shuffle:0"] and s.submitted == [("shuffle:0", 0, [0, 1])]
    step = s.finish("shuffle:0")
    assert step["ended"] == {"0": "succeeded"} and step["removed"] == ["shuffle:0"]
    s.submit(last)
    assert s.created == ["shuffle:0", "job:1"] and s.submitted == [("job:1", 0, [0, 1])]


def map_stage_job_runs_missing_ancestors(g: Graph, start: Start) -> None:
    """Its stage waits for its parents as any other does."""
    g.shuffled(2, g.shuffled(3, g.add(2)))
    s = start()
    assert s.submit_map_stage(1)["waiting"] == ["shuffle:1"]
    assert not s.finish("shuffle:0")["ended"]
    assert s.finish("shuffle:1")["ended"] == {"0": "succeeded"}


def map_stage_job_with_all_outputs_ends_at_once(g: Graph, start: Start) -> None:
    """No task is submitted."""
    g.shuffled(2, g.shuffled(3, g.add(2)))
    s = start()
    s.submit_map_stage(1)
    s.finish("shuffle:0", "e1")
    s.finish("shuffle:1", "e2")
    assert s.submit_map_stage(1)["ended"] == {"1": "succeeded"} and not s.submitted


def result_job_shares_a_map_stage_job(g: Graph, start: Start) -> None:
    """The stage outlives the job that made it, and its waiting child is submitted."""
    last = g.shuffled(2, g.add(2))
    s = start()
    s.submit_map_stage(0)
    s.submit(last)
    step = s.finish("shuffle:0")
    assert step["ended"] == {"0": "succeeded"} and s.submitted == [("job:1", 0, [0, 1])]


def map_stage_job_recovers_its_input(g: Graph, start: Start) -> None:
    """A fetch failure runs the earlier job's stage again, within the later job."""
    g.shuffled(2, g.shuffled(2, g.add(2)))
    s = start()
    s.submit_map_stage(0)
    s.finish("shuffle:0", "e1", "e2")
    s.submit_map_stage(1)
    s.fetch_fail("shuffle:1", 0, shuffle=0, map_index=1, executor="e2")
    s.timer()
    assert s.submitted == [("shuffle:0", 1, [1])]
    s.finish("shuffle:0")
    assert s.finish("shuffle:1")["ended"] == {"1": "succeeded"}


def map_stage_job_waits_for_a_lost_output(g: Graph, start: Start) -> None:
    """The last task ends, but an earlier output is gone. The stage runs again before the job ends."""
    g.shuffled(2, g.add(2))
    s = start()
    s.submit_map_stage(0)
    s.succeed("shuffle:0", 0, "e2")
    s.lose("e2")
    assert not s.succeed("shuffle:0", 1, "e1")["ended"]
    assert s.finish("shuffle:0")["ended"] == {"0": "succeeded"}


def map_stage_job_is_aborted_or_cancelled(g: Graph, start: Start) -> None:
    """It fails as any job does."""
    g.shuffled(2, g.add(2))
    s = start()
    s.submit_map_stage(0)
    assert s.on_task_set("taskSetAborted", "shuffle:0")["ended"] == {"0": "aborted"}
    s.submit_map_stage(0)
    assert s.play("cancelJob", job=1)["ended"] == {"1": "cancelled"}
