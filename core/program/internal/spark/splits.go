package spark

import (
	"math"
	"path"
	"strconv"
	"strings"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// Where a source's files cannot be had, their name and what the program has saved under
// it give a guess at its partitions, which is stated as an assumption.

// A layout is how a source turns files into partitions.
type layout int

const (
	splitFiles layout = iota // at least one partition for each file, more to reach the minimum
	wholeFiles               // whole files, packed into about the minimum
)

// path reads the argument that names a file, or the setting that stands for it.
func (c *call) path() string { return c.Label(c.pathArg()) }

func (c *call) pathArg() value.Arg {
	for _, name := range []string{"path", "name", "paths"} {
		if arg, given := c.arg(name); given {
			return value.Arg{Value: value.Current(arg.Value), Span: arg.Span}
		}
	}
	given, hasConf := c.arg("conf")
	if !hasConf {
		return value.Arg{Value: value.Str("")}
	}
	if folder, named := c.hadoopSettings().settings[pick(c.self == nil, inputKey, outputKey)]; named {
		return folder
	}
	return value.Arg{Value: &value.Unknown{}, Span: given.Span}
}

// minPartitions is the least number of partitions that a Hadoop source asks for.
func (c *call) minPartitions() int {
	for _, name := range []string{"minPartitions", "minSplits"} {
		if c.has(name) && (!c.host.python || c.args[name].Value != value.Int(0)) { // PySpark takes 0 for None
			return max(c.number(name, c.sc.DefaultMinPartitions()), 1)
		}
	}
	return c.sc.DefaultMinPartitions()
}

func (c *call) assumeSplits(minimum int, how layout) int {
	name := c.path()
	_, named := c.pathArg().Value.(value.Str)
	if folder := c.host.disk.folders[data.CleanPath(name)]; named && folder.binary && minimum == 1 && how == splitFiles {
		return len(folder.parts) // whatever their sizes, no file is split, and a header keeps each from being empty
	}
	subject := name
	if minimum != c.sc.DefaultMinPartitions() {
		subject += "-" + strconv.Itoa(minimum) // the same file read in another way is another question
	}
	answer := c.Assume(c.Span, value.Question{
		Topic: "partitions", Subject: subject, Min: 1,
		Message: vocab.Say("operators.assume.partitions", vocab.Code(name)),
		Default: value.Int(c.host.guessSplits(name, minimum, how)),
	})
	return int(min(answer.(value.Int), math.MaxInt32))
}

// guessSplits takes the files to be small and of equal size.
func (h *Host) guessSplits(paths string, minimum int, how layout) int {
	files, splittable, folder := 0, true, false
	for name := range strings.SplitSeq(paths, ",") {
		files += h.filesIn(name)
		splittable = splittable && !unsplittable(name)
		folder = folder || path.Ext(name) == "" || strings.ContainsAny(name, "*?[{")
	}
	switch {
	case how == wholeFiles && folder:
		return minimum
	case how == wholeFiles:
		return min(files, minimum)
	case !splittable:
		return files
	}
	// Hadoop lets a file's last split be a tenth larger than the others.
	return files * max(1, int(math.Ceil(float64(minimum)/float64(files)-0.1)))
}

// filesIn counts the part files that the program has saved in a folder. Any other name counts as one file.
func (h *Host) filesIn(name string) int {
	name = data.CleanPath(name)
	if strings.HasSuffix(name, "*") {
		name = path.Dir(name)
	}
	return max(len(h.disk.folders[name].parts), 1)
}

func unsplittable(name string) bool {
	switch path.Ext(name) {
	case ".gz", ".deflate", ".snappy", ".lz4", ".zst":
		return true
	}
	return false
}
