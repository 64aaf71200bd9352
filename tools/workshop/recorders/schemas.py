"""Writes under each query of a file the columns that Spark gives it, or the class of its error.

A line "table NAME COLUMNS" makes a view without rows. A line "frame EXPRESSION" is a query in PySpark, in
which the views are variables. A line that starts with # is a comment.
"""

import sys
from pathlib import Path

from pyspark.errors import PySparkException
from pyspark.sql import DataFrame, SparkSession, functions
from pyspark.sql.types import ArrayType, DataType, MapType, StructType

ANSWER = "    "


def fields(struct: StructType) -> str:
    return ", ".join(f"{field.name}: {spelled(field.dataType, field.nullable)}" for field in struct)


def spelled(kind: DataType, nullable: bool) -> str:
    """A type, with ! after each part that cannot be null."""
    if isinstance(kind, StructType):
        name = f"struct<{fields(kind)}>"
    elif isinstance(kind, ArrayType):
        name = f"array<{spelled(kind.elementType, kind.containsNull)}>"
    elif isinstance(kind, MapType):
        name = f"map<{spelled(kind.keyType, False)}, {spelled(kind.valueType, kind.valueContainsNull)}>"
    else:
        name = kind.simpleString()
    return name if nullable else name + "!"


def answer(spark: SparkSession, views: dict[str, DataFrame], query: str) -> str:
    try:
        if query.startswith("frame "):
            return fields(eval(query.removeprefix("frame "), vars(functions) | views).schema)
        return fields(spark.sql(query).schema)
    except PySparkException as error:
        return f"error {error.getCondition()}"


def main() -> None:
    path = Path(sys.argv[1])
    spark = SparkSession.builder.master("local[1]").config("spark.ui.enabled", "false").getOrCreate()
    spark.sparkContext.setLogLevel("OFF")
    lines = []
    views: dict[str, DataFrame] = {}
    for line in path.read_text().splitlines():
        if line.startswith(ANSWER):
            continue
        lines.append(line)
        if line.startswith("table "):
            _, name, columns = line.split(" ", 2)
            views[name] = spark.createDataFrame([], columns)
            views[name].createTempView(name)
        elif line and not line.startswith("#"):
            lines.append(ANSWER + answer(spark, views, line))
    path.write_text("\n".join(lines) + "\n")


if __name__ == "__main__":
    main()
