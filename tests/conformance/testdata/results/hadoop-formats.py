io, old, new = "org.apache.hadoop.io.", "org.apache.hadoop.mapred.", "org.apache.hadoop.mapreduce.lib.input."
print(sc.hadoopFile("data/days/2024*", old + "TextInputFormat", io + "LongWritable", io + "Text").glom().collect())
print(sc.newAPIHadoopFile("data/odd/tabs.txt", new + "KeyValueTextInputFormat", io + "Text", io + "Text").glom().collect())
paragraphs = {"textinputformat.record.delimiter": "\n\n"}
print(sc.newAPIHadoopFile("data/odd/unended.txt", new + "TextInputFormat", io + "LongWritable", io + "Text", conf=paragraphs).collect())
print([(name.split("/")[-1], content[:4]) for name, content in sc.binaryFiles("data/odd/{crlf.txt,packed.txt.gz}").sortByKey(numPartitions=1).collect()])
print(sc.binaryRecords("data/odd/records.bin", 4).collect())
sc._jsc.hadoopConfiguration().set("textinputformat.record.delimiter", "\nb")
for parts in range(1, 8):
    print(sc.textFile("data/days/2024-02.log", parts).glom().collect())
