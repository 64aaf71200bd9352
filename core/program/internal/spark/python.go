package spark

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/rdd/pyspark"
)

// pythonOperators is PySpark's table. To add an operator, add a row.
func pythonOperators() []Operator {
	return slices.Concat(pythonSources, pythonTransformations, pythonActions, pythonOthers)
}

const (
	keyedParams     = "numPartitions=None, partitionFunc=portable_hash"
	converterParams = "keyConverter=None, valueConverter=None"
	inputParams     = "inputFormatClass, keyClass, valueClass, " + converterParams + ", conf=None, batchSize=0"
	outputParams    = "path, outputFormatClass, keyClass=None, valueClass=None, " + converterParams + ", conf=None"
)

var pythonSources = []Operator{
	{"parallelize", "c, numSlices=None", fromDriver, "(range(100), 4)", anyRows, pythonParallelize},
	{"range", "start, end=None, step=1, numSlices=None", fromDriver, "(100)", anyRows, pythonRange},
	{"emptyRDD", "", fromNone, "()", anyRows, wrapped(pyspark.OfBytes, emptyRDD)},
	{"textFile", "name, minPartitions=None, use_unicode=True", fromFile, `("input.txt")`, anyRows, wrapped(pyspark.OfText, textFile)},
	{"wholeTextFiles", "path, minPartitions=None, use_unicode=True", fromFiles, `("folder")`, anyRows, wrapped(pyspark.OfTextPairs, wholeTextFiles)},
	{"pickleFile", "name, minPartitions=None", fromFile, `("objects")`, anyRows, wrapped(pyspark.OfPickles, objectFile)},
	{"sequenceFile", "path, keyClass=None, valueClass=None, " + converterParams + ", minSplits=None, batchSize=0", fromPeeked, `("pairs")`, anyRows, wrapped(pyspark.OfWritables, hadoopFile)},
	{"binaryFiles", "path, minPartitions=None", fromFiles, `("folder")`, anyRows, wrapped(pyspark.OfBytePairs, binaryFiles)},
	{"binaryRecords", "path, recordLength", fromFile, `("records.bin", 8)`, anyRows, wrapped(pyspark.OfBytes, binaryRecords)},
	{"hadoopFile", "path, " + inputParams, fromPeeked, `("input.txt", "InputFormat", "Key", "Value")`, anyRows, wrapped(pyspark.OfWritables, hadoopFile)},
	{"newAPIHadoopFile", "path, " + inputParams, fromPeeked, `("input.txt", "InputFormat", "Key", "Value")`, anyRows, wrapped(pyspark.OfWritables, newAPIHadoopFile)},
	{"hadoopRDD", inputParams, fromPeeked, `("InputFormat", "Key", "Value", conf={})`, anyRows, wrapped(pyspark.OfWritables, hadoopFile)},
	{"newAPIHadoopRDD", inputParams, fromPeeked, `("InputFormat", "Key", "Value", conf={})`, anyRows, wrapped(pyspark.OfWritables, newAPIHadoopFile)},
}

var pythonTransformations = []Operator{
	{"map", "f, preservesPartitioning=False", drops, "(lambda x: x)", sameRows, mapped(calling(data.Map))},
	{"flatMap", "f, preservesPartitioning=False", drops, "(lambda x: [x])", anyRows, mapped(calling(data.FlatMap))},
	{"filter", "f", keeps, "(lambda x: True)", fewerRows, valuesMapped(calling(data.Filter))},
	{"mapValues", "f", keeps, "(lambda v: v)", sameKeys, valuesMapped(calling(data.MapValues))},
	{"flatMapValues", "f", keeps, "(lambda v: [v])", anyRows, valuesMapped(calling(data.FlatMapValues))},
	{"keyBy", "f", drops, "(lambda x: x)", sameRows, mapped(calling(data.KeyBy))},
	{"keys", "", drops, "()", sameRows, mapped(plainly(data.Keys))},
	{"values", "", drops, "()", sameRows, mapped(plainly(data.Values))},
	{"glom", "", drops, "()", anyRows, mapped(plainly(data.Glom))},
	{"mapPartitions", "f, preservesPartitioning=False", keepsIfTold, "(lambda rows: rows)", anyRows, mapped(calling(data.MapPartitions))},
	{"mapPartitionsWithIndex", "f, preservesPartitioning=False", keepsIfTold, "(lambda i, rows: rows)", anyRows, mapped(calling(data.MapPartitionsWithIndex))},
	{"mapPartitionsWithSplit", "f, preservesPartitioning=False", keepsIfTold, "(lambda i, rows: rows)", anyRows, mapped(calling(data.MapPartitionsWithIndex))},
	{"pipe", "command, env=None, checkCode=False", drops, `("cat")`, anyRows, mapped(throughCommand)},
	{"sample", "withReplacement, fraction, seed=None", keeps, "(False, 0.1)", anyRows, valuesMapped(pythonSample)},
	{"sampleByKey", "withReplacement, fractions, seed=None", keeps, "(False, {0: 0.1})", anyRows, valuesMapped(pythonSample)},
	{"randomSplit", "weights, seed=None", splits, "([0.8, 0.2])", fewerRows, randomSplit},
	{"zipWithIndex", "", indexes, "()", sameRows, derived(func(c *call) *pyspark.RDD { return c.self.py.ZipWithIndex() })},
	{"zipWithUniqueId", "", drops, "()", sameRows, mapped(uniqueIDs)},

	{"union", "other", unites, "(other)", anyRows, withOther((*pyspark.RDD).Union)},
	{"zip", "other", zips, "(other)", sameRows, withOther((*pyspark.RDD).Zip)},
	{"cartesian", "other", crosses, "(other)", anyRows, withOther((*pyspark.RDD).Cartesian)},
	{"coalesce", "numPartitions, shuffle=False", merges, "(2)", fewerRows, derived(pythonCoalesce)},
	{"repartition", "numPartitions", repartitions, "(4)", fewerRows, derived(func(c *call) *pyspark.RDD { return c.self.py.Repartition(c.count("numPartitions")) })},

	{"partitionBy", "numPartitions, partitionFunc=portable_hash", partitions, "(4)", fewerRows, derived(pythonPartitionBy)},
	{"repartitionAndSortWithinPartitions", keyedParams + ", ascending=True, keyfunc=identity", partitions, "(4)", fewerRows, derived(pythonSortWithinPartitions)},
	{"reduceByKey", "func, " + keyedParams, combines, "(lambda a, b: a + b)", rowPerKey, keyed(reducing)},
	{"foldByKey", "zeroValue, func, " + keyedParams, combines, "(0, lambda a, b: a + b)", rowPerKey, keyed(folding("func", "func"))},
	{"aggregateByKey", "zeroValue, seqFunc, combFunc, " + keyedParams, combines, "(0, lambda n, v: n + v, lambda a, b: a + b)", rowPerKey, keyed(folding("seqFunc", "combFunc"))},
	{"combineByKey", "createCombiner, mergeValue, mergeCombiners, " + keyedParams, combines, "(lambda v: v, lambda c, v: c + v, lambda a, b: a + b)", rowPerKey, keyed(combining)},
	{"groupByKey", keyedParams, groups, "()", rowPerKey, keyed(grouping)},
	{"groupBy", "f, " + keyedParams, rekeys, "(lambda x: x)", fewerRows, derived(pythonGroupBy)},
	{"distinct", "numPartitions=None", comparesRows, "()", fewerRows, derived(pythonDistinct)},
	{"sortByKey", "ascending=True, numPartitions=None, keyfunc=identity", sortsKeys, "()", fewerRows, derived(pythonSortByKey)},
	{"sortBy", "keyfunc, ascending=True, numPartitions=None", sortsRows, "(lambda x: x)", fewerRows, derived(pythonSortBy)},

	{"join", "other, numPartitions=None", joinsByUnion, "(other)", anyRows, pythonJoin(inner.Pairs)},
	{"leftOuterJoin", "other, numPartitions=None", joinsByUnion, "(other)", anyRows, pythonJoin(left.Pairs)},
	{"rightOuterJoin", "other, numPartitions=None", joinsByUnion, "(other)", anyRows, pythonJoin(right.Pairs)},
	{"fullOuterJoin", "other, numPartitions=None", joinsByUnion, "(other)", anyRows, pythonJoin(full.Pairs)},
	{"cogroup", "other, numPartitions=None", joinsByUnion, "(other)", anyRows, derived(pythonCogroup)},
	{"groupWith", "other, *others", joinsByUnion, "(other)", anyRows, derived(pythonCogroup)},
	{"subtractByKey", "other, numPartitions=None", joinsByUnion, "(other)", fewerRows, pythonJoin(data.OnlyLeft)},
	{"subtract", "other, numPartitions=None", comparesRows, "(other)", fewerRows, compareRows(data.OnlyLeft)},
	{"intersection", "other", comparesRows, "(other)", fewerRows, compareRows(data.InBoth)},
}

var pythonActions = []Operator{
	{"collect", "", scans, "()", anyRows, collect},
	{"count", "", scans, "()", anyRows, count},
	{"first", "", takes, "()", anyRows, first},
	{"take", "num", takes, "(10)", anyRows, take},
	{"isEmpty", "", takes, "()", anyRows, isEmpty},
	{"top", "num, key=None", scans, "(10)", anyRows, ranked(true)},
	{"takeOrdered", "num, key=None", scans, "(10)", anyRows, ranked(false)},
	{"takeSample", "withReplacement, num, seed=None", scansTwice, "(False, 10)", anyRows, takeSample(pythonSampleTaker)},
	{"reduce", "f", scans, "(lambda a, b: a)", anyRows, reduce},
	{"fold", "zeroValue, op", scans, "((0, 0), lambda a, b: b)", anyRows, aggregate("op", "op")},
	{"aggregate", "zeroValue, seqOp, combOp", scans, "(0, lambda n, x: n + 1, lambda a, b: a + b)", anyRows, aggregate("seqOp", "combOp")},
	{"treeReduce", "f, depth=2", climbs, "(lambda a, b: a)", anyRows, treeReduce},
	{"treeAggregate", "zeroValue, seqOp, combOp, depth=2", climbs, "(0, lambda n, x: n + 1, lambda a, b: a + b)", anyRows, treeAggregate},
	{"max", "key=None", scans, "()", anyRows, extreme(1)},
	{"min", "key=None", scans, "()", anyRows, extreme(-1)},
	{"foreach", "f", scans, "(print)", anyRows, forEffect(eachRow)},
	{"foreachPartition", "f", scans, "(lambda rows: None)", anyRows, forEffect(eachPartition)},
	{"toLocalIterator", "prefetchPartitions=False", iterates, "()", anyRows, toLocalIterator},

	{"collectAsMap", "", scans, "()", anyRows, collectAsMap("dict")},
	{"countByKey", "", scans, "()", anyRows, pythonCounts(data.Keys)},
	{"countByValue", "", scans, "()", anyRows, pythonCounts(data.Unchanged)},
	{"lookup", "key", looksUp, "(1)", anyRows, lookup},
	{"reduceByKeyLocally", "func", scans, "(lambda a, b: a + b)", anyRows, reduceByKeyLocally("dict", data.Dict)},

	{"sum", "", scans, "()", anyRows, pythonSum},
	{"mean", "", scans, "()", anyRows, stats},
	{"stats", "", scans, "()", anyRows, stats},
	{"variance", "", scans, "()", anyRows, stats},
	{"stdev", "", scans, "()", anyRows, stats},
	{"sampleVariance", "", scans, "()", anyRows, stats},
	{"sampleStdev", "", scans, "()", anyRows, stats},
	{"histogram", "buckets", scansTwice, "(10)", anyRows, histogram},

	{"countApproxDistinct", "relativeSD=0.05", scans, "()", anyRows, countApproxDistinct},
	{"countApprox", "timeout, confidence=0.95", scans, "(1000)", anyRows, pythonApproximate},
	{"sumApprox", "timeout, confidence=0.95", scans, "(1000)", anyRows, pythonApproximate},
	{"meanApprox", "timeout, confidence=0.95", scans, "(1000)", anyRows, pythonApproximate},

	{"saveAsTextFile", "path, compressionCodecClass=None", saves, `("output")`, anyRows, saving(textFormat, writeLines)},
	{"saveAsPickleFile", "path, batchSize=10", saves, `("output")`, anyRows, saving(binaryFormat, writePickles)},
	{"saveAsSequenceFile", "path, compressionCodecClass=None", savesPairs, `("output")`, anyRows, saving(binaryFormat, writeWritables)},
	{"saveAsHadoopFile", outputParams + ", compressionCodecClass=None", savesPairs, `("output", "OutputFormat")`, anyRows, savingPairs(writeWritables)},
	{"saveAsNewAPIHadoopFile", outputParams, savesPairs, `("output", "OutputFormat")`, anyRows, savingPairs(writeWritables)},
	{"saveAsHadoopDataset", "conf, " + converterParams, savesPairs, "({})", anyRows, savingPairs(writeWritables)},
	{"saveAsNewAPIHadoopDataset", "conf, " + converterParams, savesPairs, "({})", anyRows, savingPairs(writeWritables)},
}

var pythonOthers = []Operator{
	{"cache", "", caches, "()", anyRows, persist},
	{"persist", "storageLevel=MEMORY_ONLY", caches, "(StorageLevel.MEMORY_AND_DISK)", anyRows, persist},
	{"unpersist", "blocking=False", uncaches, "()", anyRows, unpersist},
	{"checkpoint", "", checkpoints, "()", anyRows, checkpoint},
	{"localCheckpoint", "", localCheckpoints, "()", anyRows, localCheckpoint},

	{"getNumPartitions", "", inspects, "()", anyRows, getNumPartitions},
	{"partitioner", "", inspects, "", anyRows, partitionerOf},
	{"toDebugString", "", inspects, "()", anyRows, toDebugString},
	{"id", "", inspects, "()", anyRows, id},
	{"name", "", inspects, "()", anyRows, name},
	{"setName", "name", inspects, `("rows")`, anyRows, setName},
	{"getStorageLevel", "", inspects, "()", anyRows, getStorageLevel},
	{"is_cached", "", inspects, "", anyRows, isCached},
	{"is_checkpointed", "", inspects, "", anyRows, isMarked},
	{"isCheckpointed", "", inspects, "()", anyRows, isCheckpointed},
	{"isLocallyCheckpointed", "", inspects, "()", anyRows, isLocallyCheckpointed},
	{"getCheckpointFile", "", inspects, "()", anyRows, getCheckpointFile},
	{"context", "", inspects, "", anyRows, contextOf},
	{"ctx", "", inspects, "", anyRows, contextOf},
	{"toDF", "schema=None, sampleRatio=None", inspects, `("key INT, value INT")`, anyRows, toFrame},
}
