package spark

import (
	"math"
	"path"
	"strconv"
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A path is only a name: nothing is ever opened. The name, and what the program
// itself has saved under it, give a guess at its partitions, which is stated as an assumption.

// A layout is how a source turns files into partitions.
type layout int

const (
	splitFiles layout = iota // at least one partition for each file, more to reach the minimum
	wholeFiles               // whole files, packed into about the minimum
)

// path reads the argument that names a file.
func (c *call) path() string {
	for _, name := range []string{"path", "name", "paths"} {
		if arg, given := c.arg(name); given {
			return c.Label(arg)
		}
	}
	return ""
}

// splits is the number of partitions of a Hadoop source.
func (c *call) splits(how layout) int {
	minimum := c.sc.DefaultMinPartitions()
	for _, name := range []string{"minPartitions", "minSplits"} {
		if n := c.number(name, minimum); n > 0 && c.has(name) {
			minimum = n
		}
	}
	return c.assumeSplits(minimum, how)
}

func (c *call) assumeSplits(minimum int, how layout) int {
	name := c.path()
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
	name = path.Clean(name)
	if strings.HasSuffix(name, "*") {
		name = path.Dir(name)
	}
	return max(h.saved[name], 1)
}

func unsplittable(name string) bool {
	switch path.Ext(name) {
	case ".gz", ".deflate", ".snappy", ".lz4", ".zst":
		return true
	}
	return false
}

// saving makes a save remember its folder, which has one file for each partition.
func saving(save func(c *call)) builder {
	return func(c *call) value.Value {
		save(c)
		c.host.saved[path.Clean(c.path())] = c.self.nearest().NumPartitions
		return value.None{}
	}
}
