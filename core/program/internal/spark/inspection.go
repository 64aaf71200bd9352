package spark

import (
	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/rdd"
)

// The builders here change or show how an RDD is kept, in both languages.

// Persistence

func persist(c *call) value.Value {
	level := storageLevel(rdd.MemoryOnly)
	if len(c.written) > 0 {
		// Every level keeps the blocks alike here, so one that cannot be read need only have a name.
		level = storageLevel(c.Source(c.written[0].Span))
		if named, ok := c.written[0].Value.(storageLevel); ok {
			level = named
		}
	}
	if c.self.py != nil {
		c.self.py.Persist(level.name())
	} else {
		c.self.jvm.Persist(level.name())
	}
	return c.self
}

func unpersist(c *call) value.Value {
	if c.self.py != nil {
		c.self.py.Unpersist()
	} else {
		c.self.jvm.Unpersist()
	}
	return c.self
}

func checkpoint(c *call) value.Value {
	if c.self.py != nil {
		c.self.py.MarkCheckpoint()
	} else {
		c.self.jvm.MarkCheckpoint()
	}
	return value.None{}
}

func localCheckpoint(c *call) value.Value {
	if c.self.built().MarkLocalCheckpoint(); c.host.python {
		return value.None{}
	}
	return c.self
}

// Inspection

func unknown(*call) value.Value { return nil }

func getNumPartitions(c *call) value.Value { return value.Int(c.self.nearest().Partitions()) }
func id(c *call) value.Value               { return value.Int(c.self.built().ID) }
func contextOf(c *call) value.Value        { return c.host.context }
func isCached(c *call) value.Value         { return value.Bool(c.self.py.Cached()) }
func isCheckpointed(c *call) value.Value   { return value.Bool(c.self.built().Checkpoint != nil) }

func getStorageLevel(c *call) value.Value {
	if r := c.self.built(); r.Persisted() {
		return storageLevel(r.StorageLevel)
	}
	return notStored
}

func name(c *call) value.Value {
	if c.self.built(); c.self.label == "" {
		return value.None{}
	}
	return value.Str(c.self.label)
}

func setName(c *call) value.Value {
	c.self.built()
	c.self.label = c.Label(c.args["name"])
	return c.self
}

func partitionList(c *call) value.Value {
	if d := c.self; d.partitions == nil {
		d.partitions = value.NewList()
		for index := range d.jvm.Partitions() {
			d.partitions.Items = append(d.partitions.Items, partition(index))
		}
	}
	return c.self.partitions
}

func partitionerOf(c *call) value.Value {
	p := c.self.partitioner()
	switch {
	case p == nil && c.host.python:
		return value.None{}
	case p == nil:
		return value.NewOption()
	case c.host.python:
		return &partitioner{p, c.host}
	}
	return value.NewOption(&partitioner{p, c.host})
}

func dependencies(c *call) value.Value {
	list := value.NewList()
	for _, dep := range c.self.jvm.Dependencies() {
		list.Items = append(list.Items, &dependency{dep, &dataset{host: c.host, jvm: dep.Parent}})
	}
	return list
}
