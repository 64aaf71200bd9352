from common.session import get_spark
from common.io import read_table, write_table
from pyspark.sql import functions as F

spark = get_spark("claims")
claims = read_table(spark, "claims")
members = read_table(spark, "members").select("member_id", "plan")
result = claims.join(F.broadcast(members), "member_id").groupBy("plan").agg(F.expr("percentile_approx(paid, 0.5)").alias("median"))
write_table(result, "claims_by_plan")
