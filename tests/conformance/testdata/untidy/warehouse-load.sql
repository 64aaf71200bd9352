SET spark.sql.shuffle.partitions=400;
USE mart;

DROP TABLE IF EXISTS supplier_scores;
CREATE TABLE supplier_scores USING parquet PARTITIONED BY (nation) AS
select /*+ BROADCAST(n) */ s_name, n_name nation, sum(case when l_receiptdate > l_commitdate then 1 else 0 end) late
from supplier, lineitem, nation n
where s_suppkey = l_suppkey and s_nationkey = n_nationkey
  and l_shipdate >= date '1995-01-01' - interval 90 days
  and not exists (select * from blocked b where b.suppkey = s_suppkey)
group by s_name, n_name;

ANALYZE TABLE supplier_scores COMPUTE STATISTICS;
select nation, max(late) from supplier_scores group by nation;
