import sys
from awsglue.transforms import *
from awsglue.utils import getResolvedOptions
from pyspark.context import SparkContext
from awsglue.context import GlueContext
from awsglue.job import Job
from pyspark.sql.functions import col, year, sum as _sum

args = getResolvedOptions(sys.argv, ['JOB_NAME', 'target'])
sc = SparkContext()
glueContext = GlueContext(sc)
spark = glueContext.spark_session
job = Job(glueContext)
job.init(args['JOB_NAME'], args)

dyf = glueContext.create_dynamic_frame.from_catalog(database="sales", table_name="invoices")
df = dyf.toDF()
out = df.filter(col("total").isNotNull()).groupBy(year("issued").alias("y"), "region").agg(_sum("total").alias("total"))
out.coalesce(1).write.mode("overwrite").option("header", "true").csv(args['target'])
job.commit()
