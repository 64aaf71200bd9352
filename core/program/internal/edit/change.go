package edit

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/program/internal/infer"
	"github.com/stagewalk/stagewalk/core/program/internal/spark"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A Verb is a kind of Change.
type Verb string

const (
	Add       Verb = "add"       // call the Choice with the ID Text on Site, and on Other if it takes two RDDs
	Insert    Verb = "insert"    // the same, and what read Site now reads the new RDD
	Rename    Verb = "rename"    // to Text
	Partition Verb = "partition" // into Count partitions, by the partitioner Text if it is not empty
	Cache     Verb = "cache"
	Uncache   Verb = "uncache"
	Delete    Verb = "delete"
)

// A Change is one edit. Site and Other are the offsets of calls, as in their vocab.Span.
type Change struct {
	Verb        Verb
	Site, Other int
	Text        string
	Count       int
}

// A Result is the program after a Change.
type Result struct {
	Text string
	// Site is the call that was added or changed or, after a Delete, the one that took its place. It may be NoSite.
	Site int
	// Dependents counts the operator calls that went with a deleted one.
	Dependents int
	// Rewired is set if something read a deleted RDD, and now reads its parent.
	Rewired bool
}

// Apply makes a change, or says why it cannot.
func (p *Program) Apply(c Change) (result Result, problem vocab.Message) {
	problem = attempt(func() {
		next, site := p.change(c, &result)
		if result.Text, result.Site = next.bytes, NoSite; site != NoSite {
			result.Site = slices.Index(next.origins, site)
		}
	})
	return result, problem
}

// change returns the new program, and the origin of the call to show in it.
func (p *Program) change(c Change, result *Result) (*Program, int) {
	switch c.Verb {
	case Add:
		return p.add(c), newSite
	case Insert:
		return p.insertAfter(c.Site, c.Text), newSite
	case Rename:
		return p.rename(c.Site, c.Text), c.Site
	case Partition:
		return p.partition(c.Site, c.Text, c.Count), c.Site
	case Cache:
		return p.extend(p.whole(p.rddAt(c.Site).node), literal("cache()")), c.Site
	case Uncache:
		return p.uncache(c.Site), c.Site
	case Delete:
		return p.delete(c.Site, result)
	}
	panic("no change is called " + c.Verb)
}

// A Call is what can be changed about the call at a site.
type Call struct {
	// MakesRDD is false of an action, which can only be deleted.
	MakesRDD bool
	// Name is the variable that holds the result, if any, and Rows the type of its rows, if that is known.
	Name, Rows string
	// Cached is set if the program caches the result, and Read if it goes on to use it.
	Cached, Read bool
	// Counted is set if the call can be given a number of partitions.
	Counted bool
	// Partitioners lists those that it can be given, and Partitioner is the one that it has.
	Partitioners []string
	Partitioner  string
}

// Describe returns the call at a site. It is zero if there is none.
func (p *Program) Describe(site int) (call Call) {
	attempt(func() {
		l := p.rddAt(site)
		call = Call{MakesRDD: true, Cached: p.cachers(l) != nil, Read: p.isRead(l)}
		if v := p.variable(l); v != nil {
			call.Name = v.Name
		}
		if rows := p.rows(l.node); rows.Name != "" {
			call.Rows = infer.Write(rows)
		}
		_, call.Counted = l.param(countParams...)
		call.Partitioners, call.Partitioner = p.partitioners(l), p.partitionerOf(l)
	})
	return call
}

// rddAt is at for a call that must give one RDD.
func (p *Program) rddAt(site int) link {
	l := p.at(site)
	if l.Kind == spark.Action || l.Kind == spark.Inspection || l.marks() || l.Name == "randomSplit" {
		refuse("builder.notOneRDD", vocab.Code(l.Name))
	}
	return l
}
