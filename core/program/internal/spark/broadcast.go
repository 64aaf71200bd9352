package spark

import (
	"cmp"
	"slices"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/rdd"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A broadcast is a value that every executor can fetch. Tasks share a copy of it as it was then.
type broadcast struct {
	host            *Host
	record          *rdd.Broadcast
	content, copied value.Value
	// met is set when a copier comes across it.
	met bool
}

func (h *Host) newBroadcast(c *value.Call) value.Value {
	content := cmp.Or[value.Value](c.Value(0, "value"), &value.Unknown{})
	if _, isRDD := content.(*dataset); isRDD {
		c.Fail(vocab.Say("operators.broadcastRDD"))
	}
	if gap := c.Certainly(func() { c.Send([]value.Value{content}) }); gap != nil {
		content = &value.Unknown{Why: gap}
	}
	b := &broadcast{host: h, record: &rdd.Broadcast{Site: c.Span, Eager: h.python}, content: content, copied: c.Copier()(content)}
	if h.python { // even the driver reads it back from its pickle
		b.content = c.Copy(content)
	}
	if !value.IsUnknown(content) {
		b.record.Bytes = value.Size(content)
	}
	h.broadcasts = append(h.broadcasts, b)
	h.sc.Broadcast(b.record)
	return b
}

// broadcastsIn finds the broadcasts that some functions capture, as Spark does: by serialising them.
func (h *Host) broadcastsIn(shipped []data.Row) (found []*rdd.Broadcast) {
	if len(h.broadcasts) == 0 || len(shipped) == 0 {
		return nil
	}
	for _, b := range h.broadcasts {
		b.met = false
	}
	h.language.RunTask(func() { // so that it is no work of the driver's
		serialise := h.language.Copier()
		for _, function := range shipped {
			serialise(function)
		}
	})
	for _, b := range h.broadcasts {
		if b.met {
			found = append(found, b.record)
		}
	}
	return found
}

func (*broadcast) TypeName() string        { return "Broadcast" }
func (*broadcast) Inert(string) bool       { return true }
func (b *broadcast) Copied()               { b.met = true }
func (b *broadcast) Named(variable string) { b.record.Name = cmp.Or(b.record.Name, variable) }

func (b *broadcast) Member(c *value.Call) value.Value {
	switch running := b.host.task; {
	case c.Name == "value" && running != nil:
		if !slices.Contains(running.read, b.record.ID) {
			running.read = append(running.read, b.record.ID)
		}
		return b.copied
	case c.Name == "value":
		return b.content
	case c.Name == "unpersist" || c.Name == "destroy":
		return value.Method(func(call *value.Call) value.Value {
			if b.host.task == nil {
				b.host.sc.Withdraw(b.record, call.Span, c.Name == "destroy")
			}
			return value.None{}
		})
	}
	return &value.Unknown{}
}
