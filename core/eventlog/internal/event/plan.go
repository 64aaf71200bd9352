package event

import (
	"strconv"
	"strings"

	"github.com/go-faster/jx"
)

// A Node is one operator of a physical plan, or one of the wrappers that Spark puts around operators.
type Node struct {
	// Text is its line in the output of explain.
	Name, Text string
	Metrics    []Metric
	Children   []*Node
}

// A Metric names the accumulator that holds one of a node's figures.
type Metric struct {
	ID      int
	Measure Measure
}

// A Measure is what a metric counts.
type Measure uint8

const (
	// Activity only shows that the node ran.
	Activity Measure = iota + 1
	Rows
	Bytes
	Milliseconds
	Nanoseconds
	Spill
	Partitions
	SkewedPartitions
	// RowsFetched is an exchange's, but is counted by the stage that reads it.
	RowsFetched
)

var measures = map[string]Measure{
	"duration": Activity, "peak memory": Activity,
	"number of output rows": Rows, "shuffle records written": Rows,
	"data size": Bytes, "size of files read": Bytes, "written output": Bytes,
	"sort time": Milliseconds, "scan time": Milliseconds, "aggregate time": Milliseconds, "time in aggregation build": Milliseconds,
	"time to collect": Milliseconds, "time to build": Milliseconds, "time to broadcast": Milliseconds, "time to build hash map": Milliseconds,
	"shuffle write time":   Nanoseconds,
	"spill size":           Spill,
	"number of partitions": Partitions, "number of skewed partitions": SkewedPartitions,
	"records read": RowsFetched,
}

// An Update is a value for the accumulator of a metric.
type Update struct {
	ID    int
	Value int64
}

func (d *Decoder) node() *Node {
	n := &Node{}
	for key := range d.fields() {
		switch string(key) {
		case "nodeName":
			n.Name = strings.TrimSpace(d.text())
		case "simpleString":
			n.Text = d.text()
		case "children":
			n.Children = list(d, d.node)
		case "metrics":
			d.each(func() {
				if m := d.planMetric(); m.Measure != 0 {
					n.Metrics = append(n.Metrics, m)
				}
			})
		default:
			d.skip()
		}
	}
	return n
}

func (d *Decoder) planMetric() (m Metric) {
	for key := range d.fields() {
		switch string(key) {
		case "name":
			name := d.text()
			// Spark 2 ends a name with its unit or its statistics.
			for _, suffix := range []string{" total (min, med, max)", " (ms)", " (bytes)"} {
				name = strings.TrimSuffix(name, suffix)
			}
			m.Measure = measures[name]
		case "accumulatorId":
			m.ID = d.int()
		default:
			d.skip()
		}
	}
	return m
}

// driverUpdate reads a pair of an id and an amount to add.
func (d *Decoder) driverUpdate() (u Update) {
	if pair := list(d, d.long); len(pair) == 2 {
		u = Update{int(pair[0]), pair[1]}
	}
	return u
}

// totals reads a stage's accumulators. Those of SQL metrics have a number in a string.
func (d *Decoder) totals() (totals []Update) {
	d.each(func() {
		id, value := 0, ""
		for key := range d.fields() {
			switch {
			case string(key) == "ID":
				id = d.int()
			case string(key) == "Value" && d.json.Next() == jx.String:
				value = d.text()
			default:
				d.skip()
			}
		}
		if value == "" {
			return
		}
		if n, err := strconv.ParseInt(value, 10, 64); err == nil {
			totals = append(totals, Update{id, n})
		}
	})
	return totals
}
