"""Prints the hand-written scenarios together with their recordings.

A scenario is a function of start(), which returns a Story. Every event states what must
follow, so the name and docstring are held to what real Spark does.
"""

from collections.abc import Callable
from typing import Any

from recorders.cases import Json
from recorders.commands import named_command
from recorders.placement import named_faults, named_speculation, named_waits
from recorders.placement.record import record
from recorders.placement.story import Story
from recorders.session import Session


def write(spark: Session, scenario: Callable[..., None]) -> Json:
    stories: list[Story] = []

    def start(executors: str, **fields: Any) -> Story:
        about = " ".join((scenario.__doc__ or "").split())
        stories.append(Story(spark, executors, about=about, **fields))
        return stories[0]

    scenario(start)
    return stories[0].script.input


if __name__ == "__main__":
    named_command("placement", [named_waits, named_faults, named_speculation], write, record)
