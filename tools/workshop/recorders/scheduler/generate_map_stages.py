"""Prints the scenarios about map-stage jobs with their recordings."""

from recorders.commands import emit_named
from recorders.scheduler import named_map_stages
from recorders.scheduler.named import write
from recorders.scheduler.record import record
from recorders.session import start_session


def main() -> None:
    with start_session("scheduler") as spark:
        emit_named(spark, [named_map_stages], write, record)


if __name__ == "__main__":
    main()
