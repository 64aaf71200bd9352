"""Make a big, consistent event log by repeating a small one's jobs.

    python3 -m recorders.eventlogs.inflate SMALL_LOG BIG_LOG [MEGABYTES=100] [WIDEN=1]

SMALL_LOG is an uncompressed, finished log of RDD jobs with no failures. Each
repeat gets fresh job, stage, RDD and task ids and later times. WIDEN gives every
stage that many times its partitions and tasks. The output is deterministic. It
is for timing: metrics are copies, and the copies of a task overlap in time.
"""

import json
import sys
from typing import Any

from recorders.cases import Json

IDS = {"Job ID": "job", "Stage ID": "stage", "Stage IDs": "stage", "RDD ID": "rdd"}
TIMES = {"Submission Time", "Completion Time", "Launch Time", "Finish Time", "Timestamp"}
COUNTS = {"Number of Tasks", "Number of Partitions"}


def shift(value: Any, by: dict[str, int], widen: int) -> Any:
    if isinstance(value, list):
        return [shift(v, by, widen) for v in value]
    if not isinstance(value, dict):
        return value
    out: Json = {}
    for key, v in value.items():
        kind = IDS.get(key)
        if key == "Parent IDs":
            kind = "rdd" if "RDD ID" in value else "stage"
        if kind:
            out[key] = [i + by[kind] for i in v] if isinstance(v, list) else v + by[kind]
        elif key in TIMES:
            out[key] = v and v + by["time"]
        elif key in COUNTS:
            out[key] = v * widen
        else:
            out[key] = shift(v, by, widen)
    return out


def main(source: str, target: str, megabytes: str = "100", widening: str = "1") -> None:
    widen = int(widening)
    with open(source, encoding="utf-8") as f:
        events = [json.loads(line) for line in f]
    kinds = [e["Event"] for e in events]
    if any("SQLExecution" in k for k in kinds):
        sys.exit("use a log of RDD jobs: SQL execution ids are not renumbered")
    first = kinds.index("SparkListenerJobStart")
    last = len(kinds) - kinds[::-1].index("SparkListenerJobEnd")
    body = events[first:last]
    stages = [s for e in body for s in e.get("Stage Infos", [])]
    step = {
        "job": 1 + max(e.get("Job ID", 0) for e in body),
        "stage": 1 + max(s["Stage ID"] for s in stages),
        "rdd": 1 + max(r["RDD ID"] for s in stages for r in s["RDD Info"]),
        "task": 1 + max(e["Task Info"]["Task ID"] for e in body if "Task Info" in e),
        "time": 1 + body[-1]["Completion Time"] - body[0]["Submission Time"],
    }
    with open(target, "wb") as out:

        def write(event: Json) -> None:
            out.write(json.dumps(event, separators=(",", ":")).encode() + b"\n")

        for event in events[:first]:
            write(event)
        repeats = 0
        while repeats == 0 or out.tell() < float(megabytes) * 1e6:
            by = {k: n * repeats for k, n in step.items()}
            for event in body:
                event = shift(event, by, widen)
                task = event.get("Task Info")
                if task is None:
                    write(event)
                    continue
                for n in range(widen):
                    ids = {k: task[k] * widen + n for k in ("Index", "Partition ID") if k in task}
                    ids["Task ID"] = (task["Task ID"] + by["task"]) * widen + n
                    write({**event, "Task Info": {**task, **ids}})
            repeats += 1
        for event in events[last:]:
            write(shift(event, by, widen))
        tasks = kinds.count("SparkListenerTaskEnd") * widen * repeats
        print(
            f"{out.tell()} bytes, {step['job'] * repeats} jobs, "
            f"{step['stage'] * repeats} stages, {tasks} tasks"
        )


if __name__ == "__main__":
    if not 3 <= len(sys.argv) <= 5:
        sys.exit(__doc__)
    main(*sys.argv[1:])
