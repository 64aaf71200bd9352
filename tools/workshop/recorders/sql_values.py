"""Records what Spark SQL makes of expressions, files and tables, for the tests of core/sql."""

import json
import logging
import os
import sys
import tempfile
import time
from collections.abc import Callable, Iterator, Sequence
from pathlib import Path
from typing import Any

from recorders.cases import TESTDATA, Json

SQL = TESTDATA.parents[2] / "core/sql"
SETTINGS = {
    "spark.ui.enabled": "false",
    "spark.ui.showConsoleProgress": "false",
    "spark.python.sql.dataFrameDebugging.enabled": "false",
    "spark.log.level": "OFF",
    "spark.driver.extraJavaOptions": "-XX:TieredStopAtLevel=1 -XX:+UseSerialGC",
    "spark.sql.adaptive.enabled": "false",
    "spark.sql.shuffle.partitions": "1",
    "spark.sql.codegen.wholeStage": "false",
}


def queries(path: Path) -> Iterator[Json]:
    """Each line lists expressions. One that starts with FROM says what those after it are selected from."""
    source = ""
    for line in path.read_text(encoding="utf-8").splitlines():
        if line.startswith("FROM "):
            source = line
        elif line and not line.startswith("--"):
            yield {"select": line, "from": source}


def described(frame: Any) -> Json:
    """The branch of the schema's tree for each column, and its cells as show prints them."""
    trees = frame._jdf.schema().treeString().rstrip().split("\n |-- ")[1:]
    renamed = frame.toDF(*(f"c{i:02}" for i in range(len(trees))))
    lines = renamed._jdf.showString(100, 0, True).splitlines()
    columns = [
        [tree, *(line[7:].rstrip(" ") for line in lines if line.startswith(f" c{i:02} |"))]
        for i, tree in enumerate(trees)
    ]
    return {"columns": columns}


def select(spark: Any, case: Json) -> Json:
    return described(spark.sql(f"SELECT {case['select']} {case['from']}"))


def read(spark: Any, case: Json) -> Json:
    with tempfile.TemporaryDirectory() as folder:
        for name, text in case["files"].items():
            Path(folder, name).parent.mkdir(parents=True, exist_ok=True)
            Path(folder, name).write_bytes(text.encode())
        reader = spark.read.format(case["format"]).options(**case.get("options", {}))
        return described((reader.schema(case["schema"]) if "schema" in case else reader).load(folder))


def write(spark: Any, case: Json) -> Json:
    with tempfile.TemporaryDirectory() as folder:
        writer = spark.sql(case["query"]).coalesce(1).write.mode("overwrite").format(case["format"])
        writer.options(**case.get("options", {})).save(folder)
        return {"text": "".join(part.read_bytes().decode() for part in Path(folder).glob("part-*"))}


def parquet(spark: Any, case: Json) -> Json:
    """Has Spark write a file, and then read it."""
    target = SQL.parent / "parquet/testdata" / case["file"]
    with tempfile.TemporaryDirectory() as folder:
        for key, value in case["settings"].items():
            spark.conf.set(key, value)
        spark.sql(case["query"]).coalesce(1).write.mode("overwrite").parquet(folder)
        target.write_bytes(next(Path(folder).glob("part-*")).read_bytes())
    return described(spark.read.parquet(str(target)))


def show(spark: Any, case: Json) -> Json:
    return {
        "text": spark.sql(case["query"])._jdf.showString(case["rows"], case["truncate"], case["vertical"])
    }


def outcome(run: Callable[[Any, Json], Json], spark: Any, case: Json) -> Json:
    try:
        return case | run(spark, case)
    except Exception as error:  # Spark's come in many classes, and each is a result.
        text = str(getattr(error, "java_exception", error))
        refused = type(error).__name__ in ("AnalysisException", "ParseException")
        return case | {"refused" if refused else "thrown": text.partition("[")[2].partition("]")[0] or "?"}


def cases(path: Path) -> Iterator[Json]:
    return map(json.loads, path.read_text(encoding="utf-8").splitlines())


def function_names(spark: Any) -> list[str]:
    return sorted(row[0] for row in spark.sql("SHOW SYSTEM FUNCTIONS").collect())


def record(only: Sequence[str] = ()) -> None:
    """Records the files with some names, such as "dates", or else all."""
    os.environ.update(TZ="UTC", SPARK_LOCAL_IP="127.0.0.1")
    time.tzset()
    logging.disable()
    from pyspark.sql import SparkSession  # type: ignore[import-not-found,unused-ignore]

    spark = SparkSession.builder.master("local[1]").config(map=SETTINGS).getOrCreate()
    (SQL / "functions/testdata/names.txt").write_text("\n".join(function_names(spark)) + "\n")
    files = [(path, select, queries) for path in sorted(SQL.glob("functions/testdata/*.sql"))]
    files += [
        (SQL / "sources/testdata/read.cases", read, cases),
        (SQL / "sources/testdata/write.cases", write, cases),
        (SQL / "show/testdata/show.cases", show, cases),
        (SQL.parent / "parquet/testdata/files.cases", parquet, cases),
    ]
    for path, run, load in files:
        if only and path.stem not in only:
            continue
        print(f"recording {path.name}", flush=True)
        lines = [json.dumps(outcome(run, spark, case), ensure_ascii=False) + "\n" for case in load(path)]
        path.with_suffix(".jsonl").write_text("".join(lines), encoding="utf-8")


if __name__ == "__main__":
    record(sys.argv[1:])
