package insight

import (
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/rdd"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// maxSampleBytes bounds the text of a sample.
const maxSampleBytes = 2000

// A CloseUp follows a few records through a shuffle with Scala's HashPartitioner.
type CloseUp struct {
	MapTasks int
	Reducers int
	// Buckets are the reducers that get any record, in order.
	Buckets []Bucket
	Traffic
}

// Traffic counts the records that cross a shuffle: all of them, or one for each key of each map task.
type Traffic struct{ All, Combined int }

// Sent picks the count for a shuffle that combines on the map side, or does not.
func (t Traffic) Sent(combines bool) int {
	if combines {
		return t.Combined
	}
	return t.All
}

// A Bucket is what one reducer reads.
type Bucket struct {
	Reducer int
	Keys    []Key
	Traffic
}

// A Key is one distinct key of a sample.
type Key struct {
	Literal  string // as Scala writes it
	HashCode int32
	Traffic
}

// Shuffle sends a sample to reducers. Each line of the sample is the keys of one map task.
// A key is an Int, a Long such as 7L, a word, or text in double quotes.
// The message is set if the sample cannot be read.
func Shuffle(sample string, reducers int) (CloseUp, vocab.Message) {
	c := CloseUp{Reducers: max(1, reducers)}
	if len(sample) > maxSampleBytes {
		return c, vocab.Say("closeup.tooLong", vocab.Number(maxSampleBytes))
	}
	for i, line := range strings.Split(sample, "\n") {
		keys, closed := readKeys(line)
		if !closed {
			return CloseUp{Reducers: c.Reducers}, vocab.Say("closeup.openQuote", vocab.Number(i+1))
		}
		if len(keys) > 0 {
			c.MapTasks++
		}
		for j, key := range keys {
			c.send(key, !slices.Contains(keys[:j], key))
		}
	}
	return c, vocab.Message{}
}

func (c *CloseUp) send(key Key, firstOfItsTask bool) {
	reducer := (int(key.HashCode)%c.Reducers + c.Reducers) % c.Reducers // Spark's nonNegativeMod
	b := 0
	for b < len(c.Buckets) && c.Buckets[b].Reducer < reducer {
		b++
	}
	if b == len(c.Buckets) || c.Buckets[b].Reducer != reducer {
		c.Buckets = slices.Insert(c.Buckets, b, Bucket{Reducer: reducer})
	}
	bucket, k := &c.Buckets[b], 0
	for k < len(bucket.Keys) && bucket.Keys[k].Literal != key.Literal {
		k++
	}
	if k == len(bucket.Keys) {
		bucket.Keys = append(bucket.Keys, key)
	}
	for _, traffic := range []*Traffic{&c.Traffic, &bucket.Traffic, &bucket.Keys[k].Traffic} {
		traffic.All++
		if firstOfItsTask {
			traffic.Combined++
		}
	}
}

func readKeys(line string) (keys []Key, closed bool) {
	parts := strings.Split(strings.NewReplacer("“", `"`, "”", `"`).Replace(line), `"`)
	for i, part := range parts {
		if i%2 == 1 {
			keys = append(keys, stringKey(part))
			continue
		}
		for _, word := range strings.FieldsFunc(part, func(r rune) bool { return unicode.IsSpace(r) || r == ',' || r == '，' }) {
			keys = append(keys, wordKey(word))
		}
	}
	return keys, len(parts)%2 == 1
}

func wordKey(word string) Key {
	digits, marked := strings.CutSuffix(word, "L")
	n, err := strconv.ParseInt(digits, 10, 64)
	switch {
	case err != nil:
		return stringKey(word)
	case marked || n != int64(int32(n)):
		return Key{Literal: strconv.FormatInt(n, 10) + "L", HashCode: int32(n ^ n>>32)}
	}
	return Key{Literal: strconv.FormatInt(n, 10), HashCode: int32(n)}
}

// stringKey hashes as the JVM does: over UTF-16 units, with 32 bits that overflow.
func stringKey(text string) Key {
	key := Key{Literal: `"` + text + `"`}
	for _, unit := range utf16.Encode([]rune(text)) {
		key.HashCode = 31*key.HashCode + int32(unit)
	}
	return key
}

// Findings says what combining saves, and what a hot key does if there is one.
func (c CloseUp) Findings(combines bool) []vocab.Message {
	if c.All == 0 {
		return []vocab.Message{vocab.Say("closeup.empty")}
	}
	key := "closeup.couldSave"
	if c.Combined == c.All {
		key = "closeup.savesNothing"
	} else if combines {
		key = "closeup.saves"
	}
	findings := []vocab.Message{vocab.Say(key, vocab.Number(c.All), vocab.Number(c.Combined))}
	for _, bucket := range c.Buckets {
		for _, hot := range bucket.Keys {
			if c.isHot(hot) {
				key = "closeup.hot"
				if combines {
					key = "closeup.hotCombined"
				}
				findings = append(findings, vocab.Say(key, vocab.Code(hot.Literal), vocab.Number(hot.All), vocab.Number(c.All),
					vocab.Number(bucket.Reducer), vocab.Number(hot.Combined)))
			}
		}
	}
	if idle := c.Reducers - len(c.Buckets); idle > 0 {
		findings = append(findings, vocab.Say("closeup.idle", vocab.Number(idle), vocab.Number(c.Reducers)))
	}
	return findings
}

// isHot reports whether a key has most of the records, and more than a map task's one each.
func (c CloseUp) isHot(key Key) bool {
	return c.Reducers > 1 && 2*key.All > c.All && key.All > key.Combined
}

// A Routing is how a shuffle of a program sends its records.
type Routing struct {
	Operator string
	Reducers int
	Combines bool
	// Caveat is set if it does not place keys as a CloseUp does.
	Caveat vocab.Message
}

// RoutingOf describes a shuffle of a simulated run. It is zero for any other.
func RoutingOf(h *history.History, id int) Routing {
	reader, dep := shuffleEdge(h, id)
	if reader == nil || reader.Partitioner == nil || h.Recorded {
		return Routing{}
	}
	r := Routing{Operator: reader.Call.Operator, Reducers: reader.Partitions, Combines: dep.MapSideCombine}
	switch kind := rdd.PartitionerKind(reader.Partitioner.Kind); {
	case among(r.Operator, "repartition coalesce"):
		r.Caveat = vocab.Say("closeup.dealt", vocab.Code(r.Operator))
	case kind == rdd.RangePartitioner || among(r.Operator, "sortBy sortByKey"):
		r.Caveat = vocab.Say("closeup.ranges")
	case kind == rdd.PythonPartitioner:
		// Python combines before the JVM sees the records, so the dependency does not tell.
		r.Combines = among(r.Operator, "reduceByKey aggregateByKey foldByKey combineByKey distinct treeReduce treeAggregate")
		r.Caveat = vocab.Say("closeup.python")
	case kind == rdd.CustomPartitioner:
		r.Caveat = vocab.Say("closeup.custom")
	}
	return r
}
