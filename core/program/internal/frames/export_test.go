package frames

// Members lists the members of each kind of object, under code that makes one of a frame called df.
func Members(python bool) map[string][]string {
	f := &Front{python: python}
	members := map[string][]string{
		"df": memberNames(f, frameMethods()), `df.groupBy("a")`: memberNames(f, groupedMethods()), `col("a")`: memberNames(f, columnMethods()),
		"df.write": memberNames(f, writerMethods()), "spark.read": memberNames(f, readerMethods()), "spark": memberNames(f, sessionMethods()),
		"spark.catalog": memberNames(f, catalogMethods()), "Window": memberNames(f, windowMethods()), "df.schema": memberNames(f, structMethods()),
		"F": memberNames(f, ownFunctions()), "df.na": {"fill", "drop", "replace"}, "df.stat": {"cov", "approxQuantile", "crosstab", "sampleBy"},
	}
	if !python {
		members["df.groupByKey(_.getInt(0))"] = memberNames(f, keyedMethods())
	}
	return members
}
