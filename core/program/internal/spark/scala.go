package spark

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/rdd"
)

// scalaOperators is Scala's table. To add an operator, add a row.
func scalaOperators() []Operator {
	return slices.Concat(scalaSources, scalaTransformations, scalaActions, scalaOthers)
}

var scalaSources = []Operator{
	{"parallelize", "seq, numSlices=default", fromDriver, "(1 to 100, 4)", anyRows, scalaParallelize},
	{"makeRDD", "seq, numSlices=default", fromDriver, "(1 to 100, 4)", anyRows, makeRDD},
	{"range", "start, end, step=1, numSlices=default", fromDriver, "(0, 100)", anyRows, scalaRange},
	{"emptyRDD", "", fromNone, "[Int]", anyRows, made(emptyRDD)},
	{"textFile", "path, minPartitions=2", fromFile, `("input.txt")`, anyRows, made(textFile)},
	{"wholeTextFiles", "path, minPartitions=2", fromFiles, `("folder")`, anyRows, made(wholeTextFiles)},
	{"objectFile", "path, minPartitions=2", fromFile, `[(Int, Int)]("objects")`, anyRows, made(objectFile)},
	{"sequenceFile", "path, *classes, minPartitions=2", fromFile, `[Int, Int]("pairs")`, anyRows, made(scalaSequenceFile)},
	{"binaryFiles", "path, minPartitions=2", fromFiles, `("folder")`, anyRows, made(binaryFiles)},
	{"binaryRecords", "path, recordLength, conf=default", fromFile, `("records.bin", 8)`, anyRows, made(binaryRecords)},
	{"hadoopFile", "path, *classes, minPartitions=2", fromFile, `[LongWritable, Text, TextInputFormat]("input.txt")`, anyRows, made(hadoopFile)},
	{"newAPIHadoopFile", "path, *classes", fromFile, `[LongWritable, Text, TextInputFormat]("input.txt")`, anyRows, made(newAPIHadoopFile)},
}

var scalaTransformations = []Operator{
	{"map", "f", drops, "(x => x)", sameRows, mapped(calling(data.Map))},
	{"flatMap", "f", drops, "(x => Seq(x))", anyRows, mapped(calling(data.FlatMap))},
	{"filter", "f", keeps, "(x => true)", fewerRows, valuesMapped(calling(data.Filter))},
	{"mapValues", "f", keeps, "(v => v)", sameKeys, valuesMapped(calling(data.MapValues))},
	{"flatMapValues", "f", keeps, "(v => Seq(v))", anyRows, valuesMapped(calling(data.FlatMapValues))},
	{"keyBy", "f", drops, "(x => x)", sameRows, mapped(calling(data.KeyBy))},
	{"keys", "", drops, "", sameRows, mapped(plainly(data.Keys))},
	{"values", "", drops, "", sameRows, mapped(plainly(data.Values))},
	{"glom", "", drops, "()", anyRows, mapped(plainly(data.Glom))},
	{"mapPartitions", "f, preservesPartitioning=false", keepsIfTold, "(rows => rows)", anyRows, mapped(calling(data.MapPartitions))},
	{"mapPartitionsWithIndex", "f, preservesPartitioning=false", keepsIfTold, "((i, rows) => rows)", anyRows, mapped(calling(data.MapPartitionsWithIndex))},
	{"pipe", "command, *options", drops, `("cat")`, anyRows, made(func(c *call) *rdd.RDD { return c.self.jvm.Derive("PipedRDD", "pipe", false).Does(throughCommand(c)) })},
	{"sample", "withReplacement, fraction, seed=random", keeps, "(false, 0.1)", anyRows, made(scalaSample)},
	{"sampleByKey", "withReplacement, fractions, seed=random", keeps, "(false, Map(0 -> 0.1))", anyRows, made(scalaSampleByKey)},
	{"sampleByKeyExact", "withReplacement, fractions, seed=random", samples, "(false, Map(0 -> 0.1))", anyRows, made(sampleByKeyExact)},
	{"randomSplit", "weights, seed=random", splits, "(Array(0.8, 0.2))", fewerRows, randomSplit},
	{"filterByRange", "lower, upper", prunes, "(0, 9)", fewerRows, made(filterByRange)},
	{"zipWithIndex", "", indexes, "()", sameRows, made(func(c *call) *rdd.RDD { return c.self.jvm.ZipWithIndex() })},
	{"zipWithUniqueId", "", drops, "()", sameRows, mapped(uniqueIDs)},

	{"union", "other", unites, "(other)", anyRows, made(union)},
	{"++", "other", unites, "(other)", anyRows, made(union)},
	{"zip", "other", zips, "(other)", sameRows, made(scalaZip)},
	{"zipPartitions", "*others, preservesPartitioning=false; f", zips, "(other)((a, b) => a ++ b)", anyRows, made(zipPartitions)},
	{"cartesian", "other", crosses, "(other)", anyRows, made(scalaCartesian)},
	{"coalesce", "numPartitions, shuffle=false", merges, "(2)", fewerRows, made(coalesce)},
	{"repartition", "numPartitions", repartitions, "(4)", fewerRows, made(func(c *call) *rdd.RDD { return c.self.jvm.Repartition(c.count("numPartitions")) })},

	{"partitionBy", "partitioner", partitions, "(new HashPartitioner(4))", fewerRows, made(func(c *call) *rdd.RDD { return c.self.jvm.PartitionBy(c.partitioner()) })},
	{"repartitionAndSortWithinPartitions", "partitioner", partitions, "(new HashPartitioner(4))", fewerRows, made(sortWithinPartitions)},
	{"reduceByKey", "func, numPartitions=default", combines, "(_ + _)", rowPerKey, combined(reducing)},
	{"foldByKey", "zeroValue, numPartitions=default; func", combines, "(0)(_ + _)", rowPerKey, combined(folding("func", "func"))},
	{"aggregateByKey", "zeroValue, numPartitions=default; seqOp, combOp", combines, "(0)(_ + _, _ + _)", rowPerKey, combined(folding("seqOp", "combOp"))},
	{"combineByKey", combineByKeyParams, combines, "((v: Int) => v, (c: Int, v: Int) => c + v, (a: Int, b: Int) => a + b)", rowPerKey, combined(combining)},
	{"combineByKeyWithClassTag", combineByKeyParams, combines, "((v: Int) => v, (c: Int, v: Int) => c + v, (a: Int, b: Int) => a + b)", rowPerKey, combined(combining)},
	{"countApproxDistinctByKey", "relativeSD=0.05, numPartitions=default", combines, "()", rowPerKey, made(countApproxDistinctByKey)},
	{"groupByKey", "numPartitions=default", groups, "()", rowPerKey, made(groupByKey)},
	{"groupBy", "f, numPartitions=default", rekeys, "((x: (Int, Int)) => x._2)", fewerRows, made(groupBy)},
	{"distinct", "numPartitions=default", dedupes, "()", fewerRows, made(func(c *call) *rdd.RDD { return c.self.jvm.Distinct(c.target()) })},
	{"sortByKey", "ascending=true, numPartitions=default", sortsKeys, "()", fewerRows, made(sortByKey)},
	{"sortBy", "f, ascending=true, numPartitions=default", sortsRows, "(x => x)", fewerRows, made(sortBy)},

	{"join", "other, numPartitions=default", joins, "(other)", anyRows, scalaJoin(inner)},
	{"leftOuterJoin", "other, numPartitions=default", joins, "(other)", anyRows, scalaJoin(left)},
	{"rightOuterJoin", "other, numPartitions=default", joins, "(other)", anyRows, scalaJoin(right)},
	{"fullOuterJoin", "other, numPartitions=default", joins, "(other)", anyRows, scalaJoin(full)},
	{"cogroup", "*others, numPartitions=default", joins, "(other)", anyRows, made(cogroup)},
	{"groupWith", "*others", joins, "(other)", anyRows, made(cogroup)},
	{"subtractByKey", "other, numPartitions=default", joins, "(other)", fewerRows, paired((*rdd.RDD).SubtractByKey)},
	{"subtract", "other, numPartitions=default", comparesRows, "(other)", fewerRows, paired((*rdd.RDD).Subtract)},
	{"intersection", "other, numPartitions=default", comparesRows, "(other)", fewerRows, paired((*rdd.RDD).Intersection)},
}

const combineByKeyParams = "createCombiner, mergeValue, mergeCombiners, numPartitions=default, mapSideCombine=true, serializer=null"

var scalaActions = []Operator{
	{"collect", "f=none", scans, "()", fewerRows, scalaCollect},
	{"count", "", scans, "()", anyRows, count},
	{"first", "", takes, "()", anyRows, first},
	{"take", "num", takes, "(10)", anyRows, take},
	{"isEmpty", "", takes, "()", anyRows, isEmpty},
	{"top", "num", scans, "(10)", anyRows, ranked(true)},
	{"takeOrdered", "num", scans, "(10)", anyRows, ranked(false)},
	{"takeSample", "withReplacement, num, seed=random", scansTwice, "(false, 10)", anyRows, takeSample(scalaSampleTaker)},
	{"reduce", "f", scans, "((a, b) => a)", anyRows, reduce},
	{"fold", "zeroValue; op", scans, "((0, 0))((a, b) => b)", anyRows, aggregate("op", "op")},
	{"aggregate", "zeroValue; seqOp, combOp", scans, "(0)((n, x) => n + 1, _ + _)", anyRows, aggregate("seqOp", "combOp")},
	{"treeReduce", "f, depth=2", climbs, "((a, b) => a)", anyRows, treeReduce},
	{"treeAggregate", "zeroValue; seqOp, combOp, depth=2", climbs, "(0)((n, x) => n + 1, _ + _)", anyRows, treeAggregate},
	{"max", "", scans, "()", anyRows, extreme(1)},
	{"min", "", scans, "()", anyRows, extreme(-1)},
	{"foreach", "f", scans, "(println)", anyRows, forEffect(eachRow)},
	{"foreachPartition", "f", scans, "(rows => ())", anyRows, forEffect(eachPartition)},
	{"toLocalIterator", "", iterates, "", anyRows, toLocalIterator},

	{"countAsync", "", scans, "()", anyRows, async(plainly(data.Size), asCount)},
	{"collectAsync", "", scans, "()", anyRows, async(plainly(data.Copies), asRows)},
	{"takeAsync", "num", takes, "(10)", anyRows, takeAsync},
	{"foreachAsync", "f", scans, "(println)", anyRows, async(eachRow, asNothing)},
	{"foreachPartitionAsync", "f", scans, "(rows => ())", anyRows, async(eachPartition, asNothing)},

	{"collectAsMap", "", scans, "()", anyRows, collectAsMap("scala.collection.mutable.HashMap")},
	{"countByKey", "", tallies, "()", anyRows, scalaCountByKey},
	{"countByValue", "", tallies.shuffling(Always), "()", anyRows, scalaCountByValue},
	{"lookup", "key", looksUp, "(1)", anyRows, lookup},
	{"reduceByKeyLocally", "func", scans, "(_ + _)", anyRows, reduceByKeyLocally("scala.collection.mutable.LinkedHashMap", data.JavaHashMap)},

	{"sum", "", scans, "()", anyRows, scalaSum},
	{"mean", "", scans, "()", anyRows, stats},
	{"stats", "", scans, "()", anyRows, stats},
	{"variance", "", scans, "()", anyRows, stats},
	{"stdev", "", scans, "()", anyRows, stats},
	{"popVariance", "", scans, "()", anyRows, stats},
	{"popStdev", "", scans, "()", anyRows, stats},
	{"sampleVariance", "", scans, "()", anyRows, stats},
	{"sampleStdev", "", scans, "()", anyRows, stats},
	{"histogram", "buckets, evenBuckets=false", scansTwice, "(10)", anyRows, histogram},

	{"countApproxDistinct", "relativeSD=0.05, sp=0", scans, "()", anyRows, countApproxDistinct},
	{"countApprox", "timeout, confidence=0.95", scans, "(1000)", anyRows, countApprox},
	{"countByValueApprox", "timeout, confidence=0.95", scans, "(1000)", anyRows, countByValueApprox},
	{"countByKeyApprox", "timeout, confidence=0.95", scans, "(1000)", anyRows, countByKeyApprox},
	{"sumApprox", "timeout, confidence=0.95", scans, "(1000)", anyRows, figureApprox("sum")},
	{"meanApprox", "timeout, confidence=0.95", scans, "(1000)", anyRows, figureApprox("mean")},

	{"saveAsTextFile", "path, codec=none", saves, `("output")`, anyRows, saving(textFormat, writeLines)},
	{"saveAsObjectFile", "path", saves, `("output")`, anyRows, saving(binaryFormat, writeAfter("mapPartitions", "map"))},
	{"saveAsSequenceFile", "path, codec=none", saves, `("output")`, anyRows, saving(binaryFormat, writeAfter("map"))},
	{"saveAsHadoopFile", "path, *classes", saves, `("output", classOf[Text], classOf[Text], classOf[TextOutputFormat[Text, Text]])`, anyRows, savingPairs(writeAfter())},
	{"saveAsNewAPIHadoopFile", "path, *classes", saves, `("output", classOf[Text], classOf[Text], classOf[TextOutputFormat[Text, Text]])`, anyRows, savingPairs(writeAfter())},
	{"saveAsHadoopDataset", "conf", saves, "(new JobConf())", anyRows, forEffect(plainly(data.Drain))},
	{"saveAsNewAPIHadoopDataset", "conf", saves, "(new Configuration())", anyRows, forEffect(plainly(data.Drain))},
}

var scalaOthers = []Operator{
	{"cache", "", caches, "()", anyRows, persist},
	{"persist", "newLevel=MEMORY_ONLY", caches, "(StorageLevel.MEMORY_AND_DISK)", anyRows, persist},
	{"unpersist", "blocking=false", uncaches, "()", anyRows, unpersist},
	{"checkpoint", "", checkpoints, "()", anyRows, checkpoint},
	{"localCheckpoint", "", localCheckpoints, "()", anyRows, localCheckpoint},

	{"getNumPartitions", "", inspects, "", anyRows, getNumPartitions},
	{"partitions", "", inspects, "", anyRows, partitionList},
	{"partitioner", "", inspects, "", anyRows, partitionerOf},
	{"dependencies", "", inspects, "", anyRows, dependencies},
	{"preferredLocations", "split", inspects, "(null)", anyRows, preferredLocations},
	{"toDebugString", "", inspects, "", anyRows, toDebugString},
	{"id", "", inspects, "", anyRows, id},
	{"name", "", inspects, "", anyRows, name},
	{"setName", "name", inspects, `("rows")`, anyRows, setName},
	{"getStorageLevel", "", inspects, "", anyRows, getStorageLevel},
	{"isCheckpointed", "", inspects, "", anyRows, isCheckpointed},
	{"getCheckpointFile", "", inspects, "", anyRows, getCheckpointFile},
	{"context", "", inspects, "", anyRows, contextOf},
	{"sparkContext", "", inspects, "", anyRows, contextOf},
	{"toDF", "*colNames", inspects, `("key", "value")`, anyRows, toFrame},
	{"toDS", "", inspects, "()", anyRows, toFrame},
}
