package spark

import (
	"fmt"
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/rdd"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// describe is an RDD's toString, with the line for a call site.
func describe(r *rdd.RDD) string {
	return fmt.Sprintf("%s[%d] at %s at line %d", r.Class, r.ID, r.Call.Operator, r.Call.Span.Line)
}

func toDebugString(c *call) value.Value {
	r := c.self.built()
	r.ReadForDebugString()
	var lineage debugString
	lineage.addStage(r, "", "")
	c.Note(&value.Gap{At: c.NameSpan, Message: vocab.Say("rows.callSites")})
	return value.Str(strings.Join(lineage, "\n"))
}

// A debugString is the lines of toDebugString, which indents at each shuffle.
type debugString []string

// maxDebugLines cuts short a lineage with diamonds, whose text doubles at each.
const maxDebugLines = 200

func (d *debugString) addStage(r *rdd.RDD, indent, arrow string) {
	count := fmt.Sprintf("(%d)", r.NumPartitions)
	inner := indent + strings.Repeat(" ", len(arrow)+(len(count)-1)/2)
	d.add(r, indent+arrow+count+" ", inner, inner+"|"+strings.Repeat(" ", len(count)-(len(count)-1)/2))
}

func (d *debugString) add(r *rdd.RDD, lead, indent, bar string) {
	if len(*d) >= maxDebugLines {
		*d = append((*d)[:maxDebugLines], "...")
		return
	}
	*d = append(*d, lead+describe(r))
	for _, dep := range r.Dependencies() {
		if dep.Kind == rdd.Shuffle {
			d.addStage(dep.Parent, indent, "+-")
		} else {
			d.add(dep.Parent, bar, indent, bar)
		}
	}
}
