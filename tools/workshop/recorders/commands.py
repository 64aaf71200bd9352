"""The command lines that the scheduler and placement recorders have in common."""

import argparse
import inspect
import sys
from collections.abc import Callable, Iterable, Sequence
from types import ModuleType

from recorders.cases import Json, emit, read_lines
from recorders.session import OrderDependent, ScriptError, Session, start_session

Record = Callable[[Session, Json], Json]  # from a case's "input" to its "expect"
Write = Callable[[Session, Callable[..., None]], Json]  # from a named scenario to its "input"
Compare = Callable[[Json, Json, list[Json], Sequence[str]], list[str]]


def record_command(recorder: str, record: Record) -> int:
    """Reads {"name", "input"} lines and prints them with the "expect" that real Spark gives."""
    parser = argparse.ArgumentParser(description=record_command.__doc__)
    parser.add_argument("--raw", action="store_true", help="play once and pin nothing, as a real run does")
    raw = parser.parse_args().raw
    skipped = 0
    with start_session(recorder) as spark:
        for case in read_lines("-"):
            name, scenario = case["name"], case["input"]
            try:
                if raw:
                    emit(name=name, expect={"steps": spark.run(scenario)})
                else:
                    emit(name=name, input=scenario, expect=record(spark, scenario))
            except (OrderDependent, ScriptError) as error:
                skipped += 1
                print(f"{name}: {error}", file=sys.stderr)
    return 1 if skipped else 0


def named_command(recorder: str, modules: Iterable[ModuleType], write: Write, record: Record) -> None:
    with start_session(recorder) as spark:
        emit_named(spark, modules, write, record)


def emit_named(spark: Session, modules: Iterable[ModuleType], write: Write, record: Record) -> None:
    """Prints a case for each public function of the modules."""
    for module in modules:
        for name, function in vars(module).items():
            if inspect.isfunction(function) and not name.startswith("_"):
                scenario = write(spark, function)
                emit(name=name.replace("_", "-"), input=scenario, expect=record(spark, scenario))


def compare_command(compare: Compare, fields: Sequence[str]) -> int:
    """Compares a tool's {"name", "expect"} lines with recordings. Exits 1 on any difference."""
    parser = argparse.ArgumentParser(description=compare_command.__doc__)
    parser.add_argument("cases")
    parser.add_argument("actual", nargs="?", default="-")
    parser.add_argument("--inputs", action="store_true", help="print the lines to feed the tool, and stop")
    parser.add_argument("--skip", action="append", default=[], choices=fields, help="leave a field unchecked")
    args = parser.parse_args()
    cases = read_lines(args.cases)
    if args.inputs:
        for case in cases:
            emit(name=case["name"], input=case["input"])
        return 0

    outputs = {line.get("name"): line.get("expect") for line in read_lines(args.actual)}
    failed = 0
    for case in cases:
        output, events = outputs.get(case["name"]), case["input"]["events"]
        problems = ["no output"] if output is None else compare(case["expect"], output, events, args.skip)
        if problems:
            failed += 1
            orders = case["expect"].get("orderMatters")
            note = f" (the order of {', '.join(orders)} matters here)" if orders else ""
            print(f"FAIL {case['name']}{note}", *problems, sep="\n  ")
    print(f"{len(cases) - failed} passed, {failed} failed")
    return 1 if failed or not cases else 0
