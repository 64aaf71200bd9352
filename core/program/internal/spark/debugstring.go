package spark

import (
	"fmt"
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/rdd"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// describe is an RDD's toString. Its call site depends on how the program was started, and so is not known.
func (h *Host) describe(r *rdd.RDD) string {
	name := h.labelOf(r)
	return fmt.Sprintf("%s%s[%d] at %s%s", pick(name == "", "", name+" "), r.Class, r.ID, pick(h.python, "", r.Call.Operator+" at "), value.Mark)
}

// labelOf is an RDD's name: the one that it was given, or else the path that it reads.
func (h *Host) labelOf(r *rdd.RDD) string {
	if label, named := h.labels[r]; named {
		return label
	}
	source := r
	if op := r.Call.Operator; (op == "textFile" || op == "wholeTextFiles") && r.Source == nil && len(r.Lineage()) == 1 {
		source = r.Lineage()[0].Parent
	}
	if source.Source == nil || source.Class == "FileScanRDD" || source.Class == "WholeTextFileRDD" && source == r {
		return ""
	}
	return source.Source.Path
}

func toDebugString(c *call) value.Value {
	r := c.self.built()
	r.ReadForDebugString()
	lineage := debugString{host: c.host}
	lineage.addStage(r, "", "")
	c.Note(&value.Gap{At: c.NameSpan, Message: vocab.Say("rows.callSites")})
	if c.host.python {
		return debugBytes(strings.Join(lineage.lines, "\n"))
	}
	return value.Str(strings.Join(lineage.lines, "\n"))
}

// debugBytes is that text as PySpark returns it. As real bytes it would hide its marks.
type debugBytes string

func (debugBytes) TypeName() string  { return "DebugString" }
func (debugBytes) Inert(string) bool { return true }

func (b debugBytes) Print(*value.Call) string {
	return "b'" + strings.ReplaceAll(string(b), "\n", `\n`) + "'"
}

func (b debugBytes) Member(c *value.Call) value.Value {
	if c.Name == "decode" {
		return returns(value.Str(b))
	}
	return &value.Unknown{}
}

// A debugString is the lines of toDebugString, which indents at each shuffle.
type debugString struct {
	host  *Host
	lines []string
}

// maxDebugLines cuts short a lineage with diamonds, whose text doubles at each.
const maxDebugLines = 200

func (d *debugString) addStage(r *rdd.RDD, indent, arrow string) {
	count := fmt.Sprintf("(%d)", r.NumPartitions)
	inner := indent + strings.Repeat(" ", len(arrow)+(len(count)-1)/2)
	d.add(r, indent+arrow+count+" ", inner, inner+"|"+strings.Repeat(" ", len(count)-(len(count)-1)/2))
}

func (d *debugString) add(r *rdd.RDD, lead, indent, bar string) {
	if len(d.lines) >= maxDebugLines {
		d.lines = append(d.lines[:maxDebugLines], value.Mark)
		return
	}
	d.lines = append(d.lines, lead+d.host.describe(r))
	if r.Persisted() && slices.ContainsFunc(rdd.Upto(r.NumPartitions), r.IsCached) {
		d.lines = append(d.lines, bar+"    CachedPartitions: "+value.Mark)
	}
	for _, dep := range r.Dependencies() {
		if dep.Kind == rdd.Shuffle {
			d.addStage(dep.Parent, indent, "+-")
		} else {
			d.add(dep.Parent, bar, indent, bar)
		}
	}
}
