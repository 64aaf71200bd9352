package frames

import (
	"strings"

	"github.com/stagewalk/stagewalk/core/vocab"
)

// storageMethods keep a frame: in the cache, under a name, or in files.
func storageMethods() []method[*frame] {
	return []method[*frame]{
		{"cache persist", "storageLevel|newLevel?", persist},
		{"unpersist", "blocking?", func(_ *call, f *frame) Value {
			f.Unpersist()
			return f
		}},
		{"storageLevel", attribute, func(c *call, f *frame) Value { return c.spark.Level(f.StorageLevel()) }},
		{"is_cached/py", attribute, func(_ *call, f *frame) Value { return Bool(f.StorageLevel() != "") }},
		{"createTempView createOrReplaceTempView registerTempTable createGlobalTempView createOrReplaceGlobalTempView", "name|viewName", func(c *call, f *frame) Value {
			f.used = true
			f.CreateView(c.text("name", ""), !strings.HasPrefix(c.Name, "create") || strings.Contains(c.Name, "Replace"), strings.Contains(c.Name, "Global"))
			return nil
		}},
		{"write", attribute, func(c *call, f *frame) Value { return &writer{frame: f} }},
		{"writeTo", "table", func(c *call, f *frame) Value { return &writer{frame: f, table: c.tableName(c.args["table"])} }},
		{"writeStream", attribute, refuseStream[*frame]},
		{"mergeInto", "*rest **", func(c *call, _ *frame) Value {
			c.Warn(c.NameSpan, vocab.Say("frames.notModelled", vocab.Code(c.Name)))
			c.Missed(c.notModelled()) // it changes a table
			return &Unknown{}
		}},
	}
}

func persist(c *call, f *frame) Value {
	level := pick(c.python, "MEMORY_AND_DISK_DESER", "MEMORY_AND_DISK")
	if given, stated := c.arg("storageLevel"); stated {
		level = c.spark.LevelName(c.Call, given)
	}
	f.Persist(level)
	return f
}

func refuseStream[T any](c *call, _ T) Value {
	c.Fail(vocab.Say("frames.streaming", vocab.Code(c.Name)))
	return nil
}
