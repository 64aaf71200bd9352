package spark

import (
	"cmp"
	"fmt"
	"strconv"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/rdd"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A partitioner is one that a program holds.
type partitioner struct {
	*rdd.Partitioner
	host *Host
}

func (p *partitioner) TypeName() string { return string(p.Kind) + "Partitioner" }
func (*partitioner) Inert(string) bool  { return true }

func (p *partitioner) Member(c *value.Call) value.Value {
	switch c.Name {
	case "numPartitions":
		return value.Int(p.Count)
	case "hashCode":
		if p.isPlainHash() {
			return returns(value.Int(p.Count))
		}
	case "getPartition":
		return value.Method(func(c *value.Call) (partition value.Value) {
			driver := data.Part{Language: p.host.rows}
			if gap := c.Certainly(func() {
				partition = value.Int(p.PartitionOf(driver, cmp.Or[value.Value](c.Value(0, "key"), &value.Unknown{})))
			}); gap != nil {
				return &value.Unknown{Why: gap}
			}
			return partition
		})
	}
	return &value.Unknown{}
}

func (p *partitioner) isPlainHash() bool {
	return p.Kind == rdd.HashPartitioner && p.host.partitioners[p.Partitioner] == nil
}

// Print is the class and a hash, which for most classes is not known.
func (p *partitioner) Print(*value.Call) string {
	switch {
	case p.isPlainHash():
		return "org.apache.spark.HashPartitioner@" + strconv.FormatInt(int64(p.Count), 16)
	case p.Kind == rdd.RangePartitioner:
		return "org.apache.spark.RangePartitioner@" + value.Mark
	case p.host.python:
		return "<pyspark.core.rdd.Partitioner object at " + value.Mark + ">"
	}
	return value.Mark
}

func (p *partitioner) Equals(other value.Value) bool {
	q, ok := other.(*partitioner)
	return ok && p.Equal(q.Partitioner)
}

func (p *partitioner) Key() (string, bool) {
	if p.Kind == rdd.HashPartitioner || p.Identity != "" {
		return fmt.Sprint(p.Kind, p.Count, p.Identity), p.Partitioner.Equals == nil
	}
	return fmt.Sprintf("%p", p.Partitioner), p.Partitioner.Equals == nil
}

func newHashPartitioner(c *call) value.Value {
	return &partitioner{rdd.Hash(c.count("partitions")), c.host}
}

func newRangePartitioner(c *call) value.Value {
	input := c.dataset(c.args["rdd"])
	return &partitioner{input.jvm.RangePartitioner(c.sortOf(input, "partitions")), c.host}
}

// partitioner reads the argument of that name. One from a library is assumed to equal no other.
func (c *call) partitioner() *rdd.Partitioner {
	arg := c.args["partitioner"]
	switch p := arg.Value.(type) {
	case *partitioner:
		return p.Partitioner
	case *value.Unknown:
		message := vocab.Say("operators.assume.partitions", vocab.Code(c.Source(arg.Span)))
		return &rdd.Partitioner{Kind: rdd.CustomPartitioner, Count: c.assumeCount("partitions", message, c.sc.DefaultParallelism())}
	}
	c.reject(arg.Span, vocab.Say("operators.notPartitioner", vocab.Code(c.Name)))
	return nil
}

// target reads Scala's numPartitions, which is a count to hash into or a partitioner. It is nil if absent.
func (c *call) target() *rdd.Partitioner {
	if p, ok := c.args["numPartitions"].Value.(*partitioner); ok {
		return p.Partitioner
	}
	if c.has("numPartitions") {
		return rdd.Hash(c.count("numPartitions"))
	}
	return nil
}
