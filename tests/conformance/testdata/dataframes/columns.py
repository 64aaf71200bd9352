import datetime
import operator
from functools import reduce
import pyspark.sql.functions as F
from pyspark.sql import SparkSession, Window
from pyspark.sql.functions import col, lit, udf, when
from pyspark.sql.types import ArrayType, IntegerType, StringType

spark = SparkSession.builder.getOrCreate()
df = spark.createDataFrame([("Ann", 3, 1.5, "a,b", "2024-01-31"), ("bob ", 7, None, "c", "2023-12-01"), ("Cy", 7, 4.25, None, None)], "name string, n int, x double, tags string, day string")
df.select(df.n + 1, 2 * df["n"], 10 - col("n"), df.n / 2, df.n % 2, df.n**2, -df.n, ~(df.n > 3), (df.n > 3) & df.x.isNull(), 3 < df.n, df.n != 3).show()
df.select(df.name.substr(1, 2), df.name[1:2], df.name.like("A%"), df.name.rlike("^b"), df.name.startswith("C"), df.name.contains("o"), df.n.isin(1, 3), df.n.isin([7])).show()
df.select(df.n.between(1, 5), df.x.eqNullSafe(None), df.n.cast("string"), df.x.cast(IntegerType()).alias("i"), df.name.try_cast("int"), df.n.bitwiseAND(1)).show()
df.select(when(df.n < 5, "low").when(df.x > 4, df.name).otherwise(None), lit(None), lit([1, 2]), lit(datetime.date(2020, 1, 2)), lit(3000000000)).show()
df.select(reduce(operator.add, [col("n"), col("x")]), sum(col(c) for c in ["n", "x"]), F.split("tags", ",")[0], F.split("tags", ",").getItem(0)).show()
df.select(F.concat_ws("-", "name", df.n), F.lpad("name", 5, "*"), F.regexp_replace("name", "[a-z]", "_"), F.regexp_extract("day", r"(\d+)-", 1), F.instr("name", "n"), F.locate("n", "name")).show()
df.select(F.round("x", 1), F.round("x"), F.log("n"), F.log(2.0, "n"), F.pow("n", 2), F.format_number("x", 2), F.format_string("%s!", "name"), F.translate("name", "An", "xy"), F.trim("name"), F.trim("name", lit("A"))).show()
df.select(F.to_date("day", "yyyy-MM-dd"), F.date_format("day", "MMM"), F.date_add("day", 1), F.trunc("day", "year"), F.date_trunc("month", "day"), F.next_day("day", "Mon"), F.datediff(lit("2024-02-01"), "day")).show()
words = df.select("name", F.split("tags", ",").alias("w"))
words.select(F.array_contains("w", "a"), F.array_join("w", "+"), F.transform("w", lambda s: F.upper(s)).alias("up"), F.filter("w", lambda s, i: i > 0).alias("rest"), F.element_at("w", 1), F.size("w")).show()
words.select("name", F.posexplode("w").alias("at", "word")).show()
nested = df.select(F.struct("name", "n").alias("s"), F.create_map(lit("k"), "n").alias("m"))
nested.select(nested.s.n, col("s.name"), nested.m["k"], nested.s.withField("z", lit(1)).alias("more"), nested.s.dropFields("n").alias("less"), F.to_json("s")).show(truncate=False)
spark.range(1).select(F.from_json(lit('{"a": 1}'), "a int").alias("j"), F.from_json(lit("[1]"), ArrayType(IntegerType())).alias("k")).show()
df.agg(F.mean("x"), F.countDistinct("n"), F.sum_distinct("n"), F.count("*"), F.first("x", ignorenulls=True), F.stddev("n"), F.variance("n"), F.percentile_approx("n", [0.5])).show()
by_n = Window.orderBy("n", F.desc("name"))
df.select("name", F.row_number().over(by_n).alias("r"), F.lag("x", default=0.0).over(by_n).alias("l"), F.sum("n").over(by_n.rowsBetween(Window.unboundedPreceding, Window.currentRow)).alias("s"),
          F.count("*").over(Window.partitionBy(["n"])).alias("c")).orderBy("r").show()
print(df.n, col("a").alias("b"), F.upper("a"))
condition = lit(True)
condition &= df.n > 3
print(df.filter(condition).count())
try:
    df.filter(df.n > 1 and df.n < 5)
except ValueError:
    print("no truth value")


@udf(returnType=ArrayType(StringType()))
def letters(text):
    return list(text)


@udf
def twice(n):
    return n * 2


half = F.udf(lambda n: n / 2, IntegerType())
spark.udf.register("shout", lambda s: s.upper())
df.select(letters("name"), twice(df.n), half("n"), F.expr("shout(name)"), udf(lambda n: (n, n > 3), "a int, b boolean")("n").alias("s"), udf(lambda n: n > 3)("n").alias("t")).show()
