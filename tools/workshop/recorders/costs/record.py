"""Records what programs cost on real Spark, from its event log, into tests/conformance/testdata/costs."""

import argparse
import sys
import tempfile
from pathlib import Path

from recorders.programs.record import JAVA_OPTIONS, SPARK_CONF, submit

KINDS = ["records", "timings"]


def record(kind: str, names: list[str]) -> int:
    """Records the named cases of one kind, or else all, in one JVM."""
    # Times are only worth taking with the optimising compiler on.
    options = [option for option in JAVA_OPTIONS if kind == "records" or "TieredStop" not in option]
    with tempfile.TemporaryDirectory(prefix="stagewalk-logs-") as logs:
        conf = SPARK_CONF | {
            "spark.eventLog.enabled": "true",
            "spark.eventLog.dir": logs,
            "spark.eventLog.compress": "false",
            "spark.eventLog.rolling.enabled": "false",
        }
        return submit(Path(__file__).resolve().with_name("driver.py"), [kind, logs, *names], conf, options)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("kind", choices=KINDS)
    parser.add_argument("names", nargs="*", metavar="NAME", help="a program, or a folder of timings")
    args = parser.parse_args()
    return record(args.kind, args.names)


if __name__ == "__main__":
    sys.exit(main())
