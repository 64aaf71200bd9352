package rows

import (
	"cmp"
	"slices"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// mostColumns is how many a stage has at most. A longer chain of operators loses its beginning.
const mostColumns = 30

// A stage is a stage of the history as columns.
type stage struct {
	*history.Stage
	run *Run
	// columns begins with the end, which is its files or its results, and goes on against the flow of the rows.
	columns []*column
	// cachedThroughout holds the RDDs that its tasks only ever read from a cache.
	cachedThroughout map[int]bool
	workers          map[cell][]*history.Task
}

// A kind is what a column holds.
type kind int

const (
	operatorKind kind = iota // what an operator gives
	fetchedKind              // what reducers fetch
	filesKind                // what map tasks write
	resultKind               // what goes to the driver
)

// A column is one place that the rows of a stage pass.
type column struct {
	stage *stage
	index int
	kind  kind
	point
	// call is the operator, or else the one that shuffles, or the action.
	call       history.Call
	partitions int
	routes     []route
	consumers  []*column
	// cut is set if what comes before it is left out for want of room.
	cut bool
}

// A point is an RDD after one of its fused steps, or else after step 0.
type point struct {
	rdd  *history.RDD
	step int
}

// fetchStep is the step before an RDD's first, in which it reads its shuffles.
const fetchStep = -1

func endOf(r *history.RDD) point { return point{r, max(0, len(r.Fused)-1)} }

func (p point) call() history.Call {
	if p.step >= 0 && len(p.rdd.Fused) > 0 {
		return p.rdd.Fused[p.step]
	}
	return p.rdd.Call
}

// A route leads from a column to one that it reads, through the RDDs that Spark makes within an operator.
type route struct {
	from *column
	hops []history.Dependency // from the reader backwards
}

// partitionsFor returns those of the route's column that one of its reader's reads.
func (r route) partitionsFor(partition int) []int {
	partitions := []int{partition}
	for _, hop := range r.hops {
		var parents []int
		for _, child := range partitions {
			parents = append(parents, hop.ParentPartitions(child)...)
		}
		partitions = parents
	}
	return partitions
}

func (r *Run) stage(id int) *stage {
	if r.stages[id] == nil {
		s := &stage{Stage: r.history.Stage(id), run: r}
		r.stages[id] = s
		s.findCaches()
		s.findColumns()
	}
	return r.stages[id]
}

func (s *stage) end() *column { return s.columns[0] }

func (s *stage) findCaches() {
	s.cachedThroughout = map[int]bool{}
	for _, task := range s.run.tasks[s.ID] {
		for _, hit := range task.CacheHits {
			s.cachedThroughout[hit.RDD] = true
		}
	}
	for _, task := range s.run.tasks[s.ID] {
		for _, computed := range task.Computed {
			delete(s.cachedThroughout, computed.RDD)
		}
	}
}

func (s *stage) findColumns() {
	h := s.run.history
	last := endOf(h.RDD(s.RDD))
	if s.Result {
		s.add(resultKind, last, h.Job(s.Job).Call)
	} else if last.rdd.Planned {
		s.add(filesKind, last, last.rdd.Call)
	} else {
		s.add(filesKind, last, h.RDD(h.Shuffle(s.Shuffle).Reader).Call)
	}
	if s.Skipped() {
		return
	}
	s.connect(s.end(), last, nil)
	for i := 1; i < len(s.columns); i++ {
		s.connectInputs(s.columns[i], s.columns[i].point, nil)
	}
}

func (s *stage) add(kind kind, at point, call history.Call) *column {
	c := &column{stage: s, index: len(s.columns), kind: kind, point: at, call: call, partitions: at.rdd.Partitions}
	s.columns = append(s.columns, c)
	return c
}

func (s *stage) connectInputs(reader *column, at point, hops []history.Dependency) {
	for parent, hop := range s.inputsOf(at) {
		s.connect(reader, parent, append(slices.Clip(hops), hop))
	}
}

// connect makes a point one of a column's inputs, or looks through it if it is only a part of that column's own operator.
func (s *stage) connect(reader *column, at point, hops []history.Dependency) {
	if s.isWithin(reader, at) {
		s.connectInputs(reader, at, hops)
		return
	}
	i := slices.IndexFunc(s.columns[1:], func(c *column) bool { return c.point == at })
	var input *column
	switch {
	case i >= 0:
		input = s.columns[i+1]
	case len(s.columns) == mostColumns:
		reader.cut = true
		return
	case at.step == fetchStep:
		input = s.add(fetchedKind, at, at.call())
	default:
		input = s.add(operatorKind, at, at.call())
	}
	reader.routes = append(reader.routes, route{input, hops})
	if !slices.Contains(input.consumers, reader) {
		input.consumers = append(input.consumers, reader)
	}
}

// isWithin reports whether a point is only a part of a column's operator. An action that shuffles or reads
// a source itself, as countByKey and a checkpoint do, still shows what it makes of that.
func (s *stage) isWithin(reader *column, at point) bool {
	if at.step != fetchStep && at.rdd.Planned { // an exchange's two ends are the columns of files and of fetched rows
		return at.rdd.Class == "ShuffledRowRDD" || reader.kind == filesKind && reader.point == at
	}
	if at.step == fetchStep || at.call().Number != reader.call.Number {
		return false
	}
	return reader.kind == operatorKind || s.readsOtherOperators(at)
}

func (s *stage) readsOtherOperators(at point) bool {
	for parent := range s.inputsOf(at) {
		if parent.step != fetchStep && (parent.call().Number != at.call().Number || s.readsOtherOperators(parent)) {
			return true
		}
	}
	return false
}

// inputsOf yields the points that one reads in this stage, each with the dependency that maps their partitions.
func (s *stage) inputsOf(at point) func(func(point, history.Dependency) bool) {
	same := history.Dependency{Kind: history.OneToOne}
	return func(yield func(point, history.Dependency) bool) {
		switch checkpoint, saved := at.rdd.Checkpoint.Latest(s.Created); {
		case at.step == fetchStep, s.cachedThroughout[at.rdd.ID]:
		case saved:
			yield(endOf(s.run.history.RDD(checkpoint.Value)), same)
		case at.step > 0:
			yield(point{at.rdd, at.step - 1}, same)
		default:
			fetched := false
			for _, dep := range at.rdd.Deps {
				parent := endOf(s.run.history.RDD(dep.Parent))
				if dep.Kind == history.Wide && fetched {
					continue
				} else if dep.Kind == history.Wide {
					parent, dep, fetched = point{at.rdd, fetchStep}, same, true
				}
				if !yield(parent, dep) {
					return
				}
			}
		}
	}
}

// shuffles returns those that a column of fetched rows reads.
func (c *column) shuffles() (ids []int) {
	for _, dep := range c.rdd.Deps {
		if c.kind == fetchedKind && dep.Kind == history.Wide {
			ids = append(ids, dep.Shuffle)
		}
	}
	return ids
}

// filesOf returns the column of a shuffle that the stage reads, or nil.
func (s *stage) filesOf(shuffle int) *column {
	for _, id := range s.Parents {
		if s.run.history.Stage(id).Shuffle == shuffle {
			return s.run.stage(id).end()
		}
	}
	return nil
}

// suppliers returns the stages whose files it fetches.
func (s *stage) suppliers() (parents []*stage) {
	for _, c := range s.columns {
		for _, shuffle := range c.shuffles() {
			if files := s.filesOf(shuffle); files != nil {
				parents = append(parents, files.stage)
			}
		}
	}
	return parents
}

// readers returns the columns that fetch from a column of files.
func (c *column) readers() (fetchers []*column) {
	run := c.stage.run
	for _, child := range run.children[c.stage.ID] {
		for _, other := range run.stage(child).columns {
			if slices.Contains(other.shuffles(), c.stage.Shuffle) {
				fetchers = append(fetchers, other)
			}
		}
	}
	return fetchers
}

// reducers is how many a column of files has buckets for.
func (c *column) reducers() int {
	h := c.stage.run.history
	return h.Reducers(h.Shuffle(c.stage.Shuffle))
}

// name is the variable that holds an operator's rows, if any does.
func (c *column) name() string {
	if c.point == endOf(c.rdd) {
		return cmp.Or(c.point.call().Name, c.rdd.Name)
	}
	return c.point.call().Name
}

// code is what a sentence calls an operator's column.
func (c *column) code() vocab.Code { return vocab.Code(cmp.Or(c.name(), c.call.Operator)) }

// subject is what a click on the column selects.
func (c *column) subject() vocab.Value {
	switch {
	case c.kind == filesKind:
		return vocab.Shuffle(c.stage.Shuffle)
	case c.kind == fetchedKind:
		return vocab.Shuffle(c.shuffles()[0])
	case c.kind == resultKind:
		return vocab.Job(c.stage.Job)
	case len(c.rdd.Fused) > 1:
		return vocab.Line(c.call.Site.Line)
	}
	return vocab.RDD(c.rdd.ID)
}
