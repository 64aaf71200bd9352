import sys
from pyspark.sql import SparkSession

spark = SparkSession.builder.enableHiveSupport().getOrCreate()
day = sys.argv[1]
spark.sql("set hive.exec.dynamic.partition.mode=nonstrict")
spark.sql("use dw")
sql = """
insert overwrite table dws_user_day partition (dt='{day}')
select u.uid, u.channel, count(distinct l.session_id) as sessions, sum(nvl(l.seconds, 0)) as seconds
from dwd_log l
left join dim_user u on l.uid = u.uid and u.dt = '{day}'
where l.dt = '{day}'
group by u.uid, u.channel
""".format(day=day)
print(sql)
spark.sql(sql)
