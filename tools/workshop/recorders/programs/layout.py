"""Lays a recording out with one RDD or stage per line, so that diffs are readable."""

from recorders.cases import Json, show


def _array(items: list[str], indent: str) -> str:
    return "[" + ",".join(f"\n{indent}{item}" for item in items) + "]"


def _job(job: Json) -> str:
    head = show({key: value for key, value in job.items() if key != "stages"})
    stages = _array([show(stage) for stage in job["stages"]], "  ")
    return f'{head[:-1]},"stages":{stages}}}'


def format_recording(recording: Json) -> str:
    rdds = _array([show(rdd) for rdd in recording["rdds"]], " ")
    jobs = _array([_job(job) for job in recording["jobs"]], " ")
    return f'{{"rdds":{rdds},\n"jobs":{jobs}}}\n'
