package spark

import (
	"math"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/rdd"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// rows is what the source text shows of an RDD's size, for where its rows are not known. A list of five
// numbers is so short that take must look further, and a sort gets fewer ranges than it asks for.
type rows struct {
	in     rdd.Rows // nil unless each partition's size is known; then atMost is exact
	atMost int64    // 0 if it is not known
	keys   int64    // the most distinct keys; 0 if it is not known
}

// A rowRule says what an operator does to the number of rows.
type rowRule int

const (
	anyRows   rowRule = iota
	sameRows          // each row gives one row, in its place
	sameKeys          // the same, and with its key
	fewerRows         // rows may go, or move to another partition
	rowPerKey
)

func (c *call) rowsAfter() rows {
	if c.self == nil {
		return rows{}
	}
	before := c.self.rows
	switch c.operator.rows {
	case sameRows:
		return rows{in: before.in, atMost: before.atMost}
	case sameKeys:
		return before
	case fewerRows:
		return rows{atMost: before.atMost, keys: before.keys}
	case rowPerKey:
		if before.keys > 0 {
			return rows{atMost: before.keys, keys: before.keys}
		}
		return rows{atMost: before.atMost}
	}
	return rows{}
}

// sliced describes a collection that is cut into slices, in whole batches of items.
func sliced(collection value.Value, slices int, batchSize func(length int) int) rows {
	length, known := value.Len(collection)
	if !known || length > math.MaxInt32 {
		return rows{}
	}
	batch := int64(batchSize(int(length)))
	batches := (length + batch - 1) / batch
	start := func(slice int) int64 { return min(int64(slice)*batches/int64(slices)*batch, length) }
	return rows{
		in:     func(slice int) int { return int(start(slice+1) - start(slice)) },
		atMost: length, keys: distinctKeys(collection),
	}
}

func unbatched(int) int { return 1 }

// distinctKeys counts the keys of a short list of pairs, and gives 0 for anything else.
func distinctKeys(collection value.Value) int64 {
	const short = 1000
	list, ok := value.Current(collection).(*value.Seq)
	if !ok || len(list.Items) > short {
		return 0
	}
	keys := map[value.Value]bool{}
	for _, item := range list.Items {
		pair, ok := item.(*value.Seq)
		if !ok || len(pair.Items) != 2 {
			return 0
		}
		switch key := pair.Items[0].(type) {
		case value.Int, value.Str:
			keys[key] = true
		default:
			return 0
		}
	}
	return int64(len(keys))
}

// rowsToTake says where take finds the rows that are not known. If the source does not show it, that is assumed.
func (c *call) rowsToTake(known rdd.Rows, partitions int) rdd.Rows {
	if known != nil {
		return known
	}
	return func(partition int) int {
		if partitions > 1 && partition+1 < c.assumeCount("take", vocab.Say("operators.assume.take", vocab.Code(c.Name)), 1) {
			return 0
		}
		return math.MaxInt32
	}
}

// take is the action behind take, first and isEmpty.
func (c *call) take(num int) data.Partition {
	found := c.rowsToTake(c.self.rows.in, c.self.nearest().NumPartitions)
	if c.self.py != nil {
		return c.self.py.Take(rdd.ForAction, num, found)
	}
	return c.self.jvm.Take(num, found)
}

// wanted reads the num of take and its like. Its size matters only if the partitions' sizes are known.
func (c *call) wanted() int {
	if value.IsUnknown(c.args["num"].Value) && c.self.rows.in == nil {
		return value.GuessedLength
	}
	return c.number("num", value.GuessedLength)
}

// someRows guesses at the result of an action that returns up to num rows.
func (c *call) someRows(num int) *value.Unknown {
	if most := c.self.rows.atMost; most > 0 {
		num = int(min(int64(num), most))
	}
	return &value.Unknown{Length: max(num, 0)}
}

// allRows guesses at the result of collect.
func (c *call) allRows() *value.Unknown {
	if c.self.rows.in == nil {
		return nil
	}
	return c.someRows(math.MaxInt32)
}

// rowCount guesses at the result of count.
func (c *call) rowCount() *value.Unknown {
	if c.self.rows.in == nil {
		return nil
	}
	return &value.Unknown{Guess: c.host.rows.Long(c.self.rows.atMost)}
}

// samplesEverything reports whether takeSample asks for all the rows there are.
func (c *call) samplesEverything(num int) bool {
	return c.self.rows.in != nil && int64(num) >= c.self.rows.atMost && !c.flag("withReplacement")
}

// sortOf reads how many ranges a Scala sort asks for. It gets no more than it finds distinct keys.
func (c *call) sortOf(input *dataset, param string) rdd.Sort {
	sort := rdd.Sort{Asked: c.number(param, input.jvm.NumPartitions), Count: rdd.FromArgument}
	if !c.has(param) {
		sort = rdd.Sort{Asked: input.jvm.Partitions(), Count: rdd.FromParent} // the read may number shuffles
	}
	guess := int64(sort.Asked)
	if most := input.rows.atMost; most > 0 {
		guess = min(guess, most)
	}
	sort.Order = c.order("")
	sort.Assume = func() int {
		return c.assumeCount("ranges", vocab.Say("operators.assume.ranges", vocab.Code(c.Name)), int(guess))
	}
	return sort
}

// partitionOfKey is where lookup searches.
func (c *call) partitionOfKey() (partition int) {
	p := c.self.partitioner()
	if p.Count <= 1 || c.Certainly(func() { partition = p.PartitionOf(data.Part{Language: c.host.rows}, c.args["key"].Value) }) == nil {
		return partition
	}
	question := value.Question{Topic: "lookup", Message: vocab.Say("operators.assume.lookup"), Default: value.Int(0)}
	return int(min(c.Assume(c.NameSpan, question).(value.Int), math.MaxInt32))
}
