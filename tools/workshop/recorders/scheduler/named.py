"""Prints the hand-written scenarios together with their recordings.

A scenario is a function of (graph, start); start() begins the script once the graph is
built. Its assertions hold the name and docstring to what real Spark does.
"""

from collections.abc import Callable
from typing import Any

from recorders.cases import Json
from recorders.commands import named_command
from recorders.scheduler import named_faults, named_locality, named_rollback, named_stages
from recorders.scheduler.graphs import Graph
from recorders.scheduler.record import record
from recorders.scheduler.script import Script
from recorders.session import Session

EXECUTORS = [
    {"id": "e1", "host": "h1"},
    {"id": "e2", "host": "h2"},
    {"id": "e3", "host": "h3"},
    {"id": "e4", "host": "h1"},
]


def write(spark: Session, scenario: Callable[..., None]) -> Json:
    graph = Graph()
    scripts: list[Script] = []

    def start(**fields: Any) -> Script:
        about = " ".join((scenario.__doc__ or "").split())
        scripts.append(Script(spark, graph, EXECUTORS, about=about, **fields))
        return scripts[0]

    scenario(graph, start)
    return scripts[0].input


if __name__ == "__main__":
    named_command("scheduler", [named_stages, named_locality, named_faults, named_rollback], write, record)
