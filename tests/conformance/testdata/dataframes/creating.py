import datetime
from collections import namedtuple
from decimal import Decimal
from pyspark.sql import SparkSession, Row
from pyspark.sql.types import *

spark = SparkSession.builder.getOrCreate()
Pet = namedtuple("Pet", "name legs")
Owner = Row("name", "age")
for data, schema in [
    ([(1, "a", 1.5, True), (2, None, None, False)], None),
    ([(1, "a")], ["n"]),
    ([[None, 2], [3, None]], ("a", "b")),
    ([{"z": 1, "a": "x"}, {"z": 2, "m": 0.5}], None),
    ([Row(z=1, a=Row(b=[1, 2], c={"k": 2.0}))], None),
    ([Pet("Rex", 4)], None),
    ([Owner("Ann", 30)], None),
    ([(datetime.date(2024, 2, 29), datetime.datetime(2024, 1, 2, 3, 4, 5), Decimal("1.50"), b"ab")], "d date, t timestamp, m decimal(5,2), b binary"),
    ([(Decimal("1.5"), datetime.timedelta(days=1, seconds=5))], ["m", "span"]),
    ([1, 2], "int"),
    (["a"], StringType()),
    ([(1, "x"), ("2", 3)], ["a", "b"]),
    ([], "a int"),
    ([{"b": 1}], StructType().add("a", "string").add("b", LongType(), False)),
    ([({"hair": "red", "eye": "grey", "skin": "pale"},), ({"c": "1", "b": "2", "a": "3", "q": "4"},), ({"x": "1", "p": "2"},)], ["looks"]),
]:
    df = spark.createDataFrame(data, schema)
    df.printSchema()
    df.show(truncate=False)
    print(df, df.collect())

for data, schema in [([(None,)], ["a"]), ([], ["a"]), ([(1,), (1.5,)], ["a"]), ([(1,)], "a double"), ([(1, 2)], "a int"), ([1, 2], None)]:
    try:
        spark.createDataFrame(data, schema)
    except TypeError:
        print("TypeError")
    except ValueError:
        print("ValueError")

schema = StructType([StructField("a", ArrayType(IntegerType(), False)), StructField("m", MapType(StringType(), DecimalType(8, 2)), False)])
print(schema, schema.simpleString(), schema.fieldNames(), schema.names, len(schema), schema["m"].nullable, schema[0].dataType.elementType)
print([(f.name, f.dataType.typeName(), isinstance(f.dataType, ArrayType)) for f in schema], schema.json())
print(IntegerType() == IntegerType(), LongType() != IntegerType(), str(DoubleType()))

row = Row(name="Ann", tags=["x"], count=3)
print(row, row.name, row["count"], row[1], row.asDict(), "name" in row, "Ann" in row, len(row), row == ("Ann", ["x"], 3), Row(1, 2), Owner)
print(Row(a=Row(b=1)).asDict(True), isinstance(row, Row), row.__fields__)
name, _, count = row
print(name, count)

pairs = spark.sparkContext.parallelize([("a", 1), ("b", 2), ("a", 3)], 2)
pairs.toDF(["k", "v"]).show()
print(pairs.map(lambda p: Row(k=p[0], v=p[1] * 2.0)).toDF().dtypes)
print(spark.createDataFrame(pairs, "k string, v int").rdd.map(lambda r: (r.k, r["v"])).reduceByKey(max).sortByKey().collect())
