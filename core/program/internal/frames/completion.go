package frames

import "slices"

// MethodNames lists, in order, what an editor may offer after a dot: the members of DataFrames and of what they give.
func MethodNames(python bool) []string {
	f := &Front{python: python}
	names := slices.Concat(memberNames(f, sessionMethods()), memberNames(f, readerMethods()), memberNames(f, frameMethods()),
		memberNames(f, groupedMethods()), memberNames(f, columnMethods()), memberNames(f, windowMethods()), memberNames(f, writerMethods()))
	return slices.Compact(slices.Sorted(slices.Values(slices.DeleteFunc(names, func(name string) bool { return name[0] < 'a' || name[0] > 'z' }))))
}
