package program

import (
	"errors"
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/edit"
	"github.com/stagewalk/stagewalk/core/program/internal/paste"
	"github.com/stagewalk/stagewalk/core/rdd"
	"github.com/stagewalk/stagewalk/core/vocab"
)

type (
	// A Change is one edit by the graph builder. It names a call by its site: the Start of its vocab.Span.
	Change = edit.Change
	// Changed is the text after a Change, and what became of the call.
	Changed = edit.Result
	// A Choice is an operator in the builder's menu.
	Choice = edit.Choice
	// Editable is what can be changed about one call.
	Editable = edit.Call
	// Written is how one call stands in the text.
	Written = edit.Written
	// A Splice replaces a stretch of the text.
	Splice = edit.Splice
)

// NoSite stands for no call.
const NoSite = edit.NoSite

// The verbs of a Change.
const (
	Add       = edit.Add
	Insert    = edit.Insert
	Rename    = edit.Rename
	Partition = edit.Partition
	Cache     = edit.Cache
	Uncache   = edit.Uncache
	Delete    = edit.Delete
)

// A Builder edits one program's text, and keeps its comments and formatting.
type Builder struct {
	in      Input
	cores   int
	program *edit.Program
}

// NewBuilder reads a program, whose Language must be set, for a cluster with so many cores.
// It returns nil if the text has a syntax error.
func NewBuilder(in Input, cores int) *Builder {
	if len(in.Text) > MaxSource {
		return nil
	}
	program, problem := edit.Read(in.Text, in.Language == Python)
	if problem.Key != "" {
		return nil
	}
	return &Builder{in, cores, program}
}

// Sources lists the sources that can be added.
func (b *Builder) Sources() []Choice { return b.program.Choices(Source, NoSite, NoSite) }

// Transformations lists those for the RDD made at a site or, unless other is NoSite, for both RDDs.
func (b *Builder) Transformations(site, other int) []Choice {
	return b.program.Choices(Transformation, site, other)
}

// Actions lists those for the RDD made at a site.
func (b *Builder) Actions(site int) []Choice { return b.program.Choices(Action, site, NoSite) }

// Describe returns what can be changed about the call at a site.
func (b *Builder) Describe(site int) Editable { return b.program.Describe(site) }

// Written says how the call at a site is written, and what its function seems to do.
func (b *Builder) Written(site int) Written { return b.program.Written(site) }

// Apply returns the text after a change. If the change cannot be written, or would
// make the program fail, the problem's Key is set and says why.
func (b *Builder) Apply(change Change) (changed Changed, problem vocab.Message) {
	if changed, problem = b.program.Apply(change); problem.Key != "" {
		return Changed{}, problem
	}
	failure, standIns := b.try(changed.Text)
	if failure.Key == "" && standIns == 0 {
		return changed, problem
	}
	switch earlier, earlierStandIns := b.try(b.in.Text); {
	case failure.Key != "" && failure.Key != earlier.Key:
		return Changed{}, vocab.Say("builder.wouldFail", failure)
	case standIns > earlierStandIns:
		return Changed{}, vocab.Say("builder.wouldOrphan")
	}
	return changed, problem
}

// Recognises reports whether a changed text would be taken for the program's language without being told.
func (b *Builder) Recognises(text string) bool {
	read, _ := paste.Read(text, "")
	return Language(read.Language) == b.in.Language
}

// try runs a text without a cluster. It returns the error that ends it, and how many RDDs it uses and never defines.
func (b *Builder) try(text string) (failure vocab.Message, standIns int) {
	in := b.in
	in.Text, in.Progress = text, nil
	sc := rdd.NewContext(rdd.Detached{}, b.cores)
	report, _ := Run(sc, in) // only Progress gives an error
	// Spark finds some faults, such as a zip of unequal sides, only once an action needs the RDD.
	err := sc.Do(&rdd.Call{}, func() {
		for _, r := range sc.RDDs() {
			r.Partitions()
		}
	})
	if rejected, ok := errors.AsType[*rdd.Error](err); ok {
		failure = rejected.Message
	}
	for _, d := range report.Diagnostics {
		if d.Severity == Error {
			failure = d.Message
		}
	}
	for _, a := range report.Assumptions {
		if strings.HasPrefix(a.Key, "undefined.") {
			standIns++
		}
	}
	return failure, standIns
}
