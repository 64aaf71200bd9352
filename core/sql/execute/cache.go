package execute

import (
	"fmt"
	"slices"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/rdd"
	"github.com/stagewalk/stagewalk/core/sql/estimate"
	"github.com/stagewalk/stagewalk/core/sql/internal/terms"
	"github.com/stagewalk/stagewalk/core/sql/physical"
	"github.com/stagewalk/stagewalk/core/sql/types"
)

// A Cache is the rows of a query that later ones read in its place. They are computed when the first of those needs them.
type Cache struct {
	query *Query
	level string
	rows  *rdd.RDD
	// sizes has that of each partition whose rows were known.
	sizes map[int]data.Amount
}

// NewCache keeps a query's rows at a storage level.
func NewCache(q *Query, level string) *Cache {
	q.fillsCache, q.Internal = true, true
	return &Cache{query: q, level: level, sizes: map[int]data.Amount{}}
}

func (c *Cache) planned() *Query {
	if q := c.query; q.main == nil {
		q.journal = &journal{query: q}
		q.plan()
	}
	return c.query
}

func (c *Cache) Plan() (plan *physical.Node, final bool) {
	return c.planned().main.plan, c.query.main.final
}
func (c *Cache) IsAdaptive() bool { return c.planned().adaptive }
func (c *Cache) Identity() string { return fmt.Sprintf("%p", c) }

// Stats are the planner's estimate until all the rows are there.
func (c *Cache) Stats() estimate.Stats {
	if !c.isFull() {
		return c.planned().Outcome()
	}
	stats := c.outcome().Stats
	stats.Measured = false
	return stats
}

func (c *Cache) outcome() physical.Outcome {
	var total data.Amount
	for _, size := range c.sizes {
		total = data.Amount{Rows: total.Rows + size.Rows, Bytes: total.Bytes + size.Bytes}
	}
	return c.query.sizeOf(c.query.main.plan, total, len(c.sizes) == c.rows.NumPartitions)
}

// isFull stays true if blocks are lost: Spark only remembers that each was once computed.
func (c *Cache) isFull() bool {
	return c.rows != nil && (len(c.sizes) == c.rows.NumPartitions || terms.All(rdd.Upto(c.rows.NumPartitions), c.rows.IsCached))
}

// rowsFor gives the persisted RDD. The stages that it must run first count as the reader's.
func (c *Cache) rowsFor(reader *Query) *rdd.RDD {
	q := c.planned()
	q.journal = reader.journal
	plan := q.main.finalPlan()
	if computed := q.rowsOf(plan); c.rows == nil { // another thread may have made it meanwhile
		rows := computed.Map("InMemoryRelation").Does(c.measuring(terms.Schema(plan.Output)))
		rows.Planned, c.rows = &rdd.Planned{Share: 1}, rows
		rows.Persist(c.level)
	}
	return c.rows
}

// measuring sizes up a partition as its columns would hold it, without compression.
func (c *Cache) measuring(schema types.Schema) data.Pipe {
	return func(p data.Part, rows data.Rows) data.Rows {
		all := slices.Collect(rows)
		size := data.Amount{Rows: int64(len(all))}
		for _, row := range all {
			for i, value := range valuesOf(row) {
				if text, ok := value.(string); ok {
					size.Bytes += 4 + int64(len(text))
				} else {
					size.Bytes += int64(schema[i].Type.DefaultSize())
				}
			}
		}
		c.sizes[p.Index] = size
		return data.Of(all...)
	}
}

// fill starts the job that computes every partition, unless there is none.
func (c *Cache) fill(reader *Query) *rdd.Started {
	if rows := c.rowsFor(reader); rows.Partitions() > 0 {
		return rows.Start(rdd.Upto(rows.NumPartitions), rdd.ForCache, data.Drain)
	}
	return nil
}

// Renewed is an empty cache of another query, at the same level. This one is dropped.
func (c *Cache) Renewed(q *Query) *Cache {
	c.Drop()
	return NewCache(q, c.level)
}

// Drop frees the blocks.
func (c *Cache) Drop() {
	if c.rows != nil {
		c.rows.Unpersist()
	}
}
