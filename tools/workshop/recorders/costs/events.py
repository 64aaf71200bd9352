"""Takes shuffle record counts and times out of an event log."""

import heapq
from collections import defaultdict

from recorders.cases import Json

CORES = 4  # As many as the programs run on.


def _of_kind(events: list[Json], kind: str) -> list[Json]:
    return [event for event in events if event["Event"] == f"SparkListener{kind}"]


def _tasks_by_stage(events: list[Json]) -> dict[int, list[Json]]:
    tasks = defaultdict(list)
    for task in sorted(_of_kind(events, "TaskEnd"), key=lambda task: task["Task Info"]["Index"]):
        tasks[task["Stage ID"]].append(task)
    return tasks


def shuffle_records(events: list[Json]) -> list[Json]:
    """For each stage that wrote or read a shuffle's records, how many each of its tasks did.

    A stage is named by its job and its last RDD, since sibling stages swap ids from run to run.
    """
    tasks, stages = _tasks_by_stage(events), []
    for job in _of_kind(events, "JobStart"):
        for stage in job["Stage Infos"]:
            metrics = [task["Task Metrics"] for task in tasks.pop(stage["Stage ID"], [])]
            written = [m["Shuffle Write Metrics"]["Shuffle Records Written"] for m in metrics]
            read = [m["Shuffle Read Metrics"]["Total Records Read"] for m in metrics]
            if any(written + read):
                rdd = stage["RDD Info"][0]["RDD ID"]
                stages.append({"job": job["Job ID"], "rdd": rdd, "written": written, "read": read})
    return sorted(stages, key=lambda stage: (stage["job"], stage["rdd"]))


def _cpu_ms(task: Json) -> int:
    metrics = task["Task Metrics"]
    return round((metrics["Executor Deserialize CPU Time"] + metrics["Executor CPU Time"]) / 1e6)


def _on_idle_cores(tasks: list[Json]) -> int:
    """How long a stage takes if each task, in turn, has the next free core to itself."""
    cores = [0] * CORES
    for task in tasks:
        heapq.heapreplace(cores, cores[0] + _cpu_ms(task))
    return max(cores)


def timings(events: list[Json]) -> dict[str, Json]:
    """Reads job groups named "PROGRAM ROUND", and leaves out round 0.

    A program has, for each round, the time of its jobs by the clock, that of its stages by their
    tasks' CPU time, and the CPU time of each task of its last stage. CPU time leaves out waiting and
    garbage collection, but neither other work on the machine nor a want of cores disturbs it much.
    """
    tasks = _tasks_by_stage(events)
    ends = {job["Job ID"]: job["Completion Time"] for job in _of_kind(events, "JobEnd")}
    groups = defaultdict(list)
    for job in _of_kind(events, "JobStart"):
        groups[job["Properties"]["spark.jobGroup.id"]].append(job)
    programs: dict[str, Json] = defaultdict(lambda: defaultdict(list))
    for group, jobs in groups.items():
        name, turn = group.split()
        if turn != "0":
            stages = sorted({stage for job in jobs for stage in job["Stage IDs"]})
            program = programs[name]
            program["clockMs"].append(sum(ends[job["Job ID"]] - job["Submission Time"] for job in jobs))
            program["cpuMs"].append(sum(_on_idle_cores(tasks[stage]) for stage in stages))
            program["lastStageCpuMs"].append([_cpu_ms(task) for task in tasks[stages[-1]]])
    return programs
