pairs = sc.parallelize([(1, "ash"), (2, "elm"), (3, "oak"), (4, "yew")], 2)
key, text = "org.apache.hadoop.io.IntWritable", "org.apache.hadoop.io.Text"
pairs.saveAsHadoopFile("old", "org.apache.hadoop.mapred.TextOutputFormat")
pairs.saveAsNewAPIHadoopFile("new", "org.apache.hadoop.mapreduce.lib.output.TextOutputFormat", key, text)
print(sc.textFile("new/part-r-00001").collect())
print(sorted(sc.textFile("old").collect()))
folder = {"mapreduce.job.output.key.class": key, "mapreduce.job.output.value.class": text, "mapreduce.output.fileoutputformat.outputdir": "set"}
sparse = pairs.mapValues(lambda name: None if name == "elm" else name)
sparse.saveAsHadoopDataset({**folder, "mapred.output.format.class": "org.apache.hadoop.mapred.TextOutputFormat"})
lines = sc.hadoopRDD("org.apache.hadoop.mapred.TextInputFormat", key, text, conf={"mapreduce.input.fileinputformat.inputdir": "set/part-00000"})
print(lines.glom().collect())
folder["mapreduce.output.fileoutputformat.outputdir"] = "newset"
pairs.saveAsNewAPIHadoopDataset({**folder, "mapreduce.job.outputformat.class": "org.apache.hadoop.mapreduce.lib.output.TextOutputFormat"})
lines = sc.newAPIHadoopRDD("org.apache.hadoop.mapreduce.lib.input.TextInputFormat", key, text, conf={"mapreduce.input.fileinputformat.inputdir": "newset/part-r-00001"})
print(lines.glom().collect())
