package spark

import (
	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/rdd"
)

// The builders here change or show how an RDD is kept, in both languages.

// Persistence

func persist(c *call) value.Value {
	level := rdd.MemoryOnly
	if len(c.written) > 0 {
		// A level that is not known goes by its source.
		level = c.Source(c.written[0].Span)
		if known, ok := c.written[0].Value.(storageLevel); ok {
			level = known.name()
		}
	}
	if c.self.py != nil {
		c.self.py.Persist(level)
	} else {
		c.self.jvm.Persist(level)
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
	if r := c.self.built(); c.host.python && !r.Persisted() {
		r.Persist("MEMORY_AND_DISK_DESER") // the JVM's own level, by its name in PySpark
	}
	if c.self.built().MarkLocalCheckpoint(); c.host.python {
		return value.None{}
	}
	return c.self
}

// Inspection

func getNumPartitions(c *call) value.Value { return value.Int(c.self.nearest().Partitions()) }
func id(c *call) value.Value               { return value.Int(c.self.built().ID) }
func contextOf(c *call) value.Value        { return c.host.context }
func isCached(c *call) value.Value         { return value.Bool(c.self.py.Cached()) }
func isCheckpointed(c *call) value.Value   { return value.Bool(c.self.built().Checkpoint != nil) }

func isMarked(c *call) value.Value { return value.Bool(c.self.py.Checkpointed()) }

func isLocallyCheckpointed(c *call) value.Value {
	return value.Bool(c.self.built().LocallyCheckpointed())
}

// getCheckpointFile is not known once there is one, since its folder has a random name.
func getCheckpointFile(c *call) value.Value {
	if c.self.built().Checkpoint == nil || c.self.built().LocallyCheckpointed() {
		return c.host.rows.Maybe(nil)
	}
	return c.host.rows.Maybe(&value.Unknown{NotNone: true})
}

func getStorageLevel(c *call) value.Value {
	if level, known := levelNamed(c.self.built().StorageLevel, c.host.python); known {
		return level
	}
	return nil
}

func preferredLocations(c *call) value.Value {
	index, known := indexOf(c.Call, c.args["split"].Value)
	if !known || index >= c.self.jvm.Partitions() {
		return nil
	}
	places := value.NewList()
	for _, location := range c.self.jvm.PreferredLocations(index) {
		places.Items = append(places.Items, value.Str(location.String()))
	}
	if len(places.Items) > 0 { // which are those of this cluster, in a collection whose class varies
		return &value.Unknown{Guess: places, Length: len(places.Items)}
	}
	return places
}

// indexOf reads the index of one of Spark's partitions, or of one of the program's own class.
func indexOf(c *value.Call, split value.Value) (int, bool) {
	if split == (value.Null{}) {
		return 0, false
	}
	index, known := c.Invoke(c.Span, split, "index").(value.Int)
	return int(index), known && index >= 0
}

func name(c *call) value.Value {
	if label := c.host.labelOf(c.self.built()); label != "" {
		return value.Str(label)
	}
	return c.host.rows.Null()
}

func setName(c *call) value.Value {
	c.host.labels[c.self.built()] = c.Label(c.args["name"])
	return c.self
}

func partitionList(c *call) value.Value {
	if d := c.self; d.partitions == nil {
		d.partitions = &value.Seq{Class: "Array"}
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
