%spark
val bank = spark.read.option("sep", ";").option("header", "true").csv("/tmp/bank.csv")
bank.registerTempTable("bank")
z.show(bank.groupBy("job").count)

%sql
select age, count(1) as people
from bank
where age < 30
group by age
order by age
