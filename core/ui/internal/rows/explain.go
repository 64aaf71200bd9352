package rows

import (
	"slices"
	"strconv"
	"strings"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A Story is what can be said of a row. A message with no key has nothing to say.
type Story struct {
	Text vocab.Code
	// Place says where it is, Origin what it was made from, Reason why it is in that partition, and Fate what has come of it.
	Place, Origin, Reason, Fate vocab.Message
}

// Explain tells the story of a row as it stands at a step.
func (r *Run) Explain(name vocab.Row, step int) (Story, bool) {
	found, ok := r.find(name)
	if !ok {
		return Story{}, false
	}
	held := found.at(step)
	if found.index >= len(held.First) {
		return Story{Text: found.text(found.final()), Place: vocab.Say("flow.row.absent", found.place())}, true
	}
	text := found.text(held)
	return Story{text, vocab.Say("flow.row.place", text, found.place()), found.tellOrigin(held), found.tellReason(held), found.tellFate(step)}, true
}

func (r row) text(held content) vocab.Code { return vocab.Code(held.First[r.index].Text()) }

// texts returns some rows as they were at the time of a task.
func texts(rows []row, task *history.Task) vocab.List {
	return vocab.ListOf(rows, func(r row) vocab.Code { return r.text(r.before(task)) })
}

// before returns what a cell held for a task that read it.
func (c cell) before(reader *history.Task) content {
	if c.kind == filesKind {
		return c.at(reader.From)
	}
	return c.seenBy(reader)
}

func places(cells []cell) vocab.List { return vocab.ListOf(cells, cell.place) }

func (r row) tellOrigin(held content) vocab.Message {
	o, operator := r.origin(held), vocab.Code(r.call.Operator)
	from, count := texts(o.rows, held.task), vocab.Number(len(o.rows))
	var told vocab.Message
	switch {
	case held.fromCache:
		return vocab.Say("flow.origin.cache")
	case held.task.Stage != r.stage.ID:
		return vocab.Say("flow.origin.earlier", vocab.Stage(held.task.Stage))
	case len(o.anyOf) > 0:
		return vocab.Say("flow.origin.any", operator, places(o.anyOf))
	case len(o.rows) == 0 && (o.partial || r.cut):
		return vocab.Say("flow.origin.notKept")
	case len(o.rows) == 0:
		return vocab.Say("flow.origin.source", operator)
	case strings.HasPrefix(r.call.Operator, "Broadcast") && strings.HasSuffix(r.call.Operator, "Join"):
		told = vocab.Say("flow.origin.joined", operator, from)
	case len(o.rows) == 1 && from[0] == r.text(held):
		told = vocab.Say("flow.origin.moved", o.rows[0].place())
	case len(o.rows) > 1 && r.kind == filesKind:
		told = vocab.Say("flow.origin.combined", count, from)
	case len(o.rows) > 1:
		told = vocab.Say("flow.origin.merged", operator, count, from)
	default:
		told = vocab.Say("flow.origin.made", operator, from)
	}
	if o.partial {
		return sentences(told, vocab.Say("flow.origin.partial"))
	}
	return told
}

// tellReason follows a row back to the shuffle or the source that put it in its partition.
func (r row) tellReason(held content) vocab.Message {
	for r.kind != filesKind {
		o := r.origin(held)
		if len(o.rows) == 0 {
			if r.kind == operatorKind && len(r.routes) == 0 && !r.cut && !held.fromCache {
				return vocab.Say("flow.reason.source", r.code())
			}
			return vocab.Message{}
		}
		// Of the two sides of a join, a shuffled one can say more.
		r = o.rows[max(0, slices.IndexFunc(o.rows, func(from row) bool { return from.kind == fetchedKind }))]
		held = r.before(held.task)
	}
	return r.tellRouting(held)
}

// tellRouting says why a row is in its bucket.
func (r row) tellRouting(held content) vocab.Message {
	routing, text := r.stage.run.seenBy(held.task).Routing, held.First[r.index].Key
	key, reducer, reducers := vocab.Code(text), vocab.Number(r.part), r.reducers()
	hash, hashed := routing.Hashes[text]
	switch {
	case reducers == 1:
		return vocab.Say("flow.reason.only")
	case r.dealsOut():
		return vocab.Say("flow.reason.dealt", vocab.Code(r.call.Operator))
	case len(routing.Bounds) > 0:
		return tellRange(key, r.part, routing)
	case hashed && history.Exact(text) && data.Modulo(hash, reducers) == r.part:
		return vocab.Say("flow.reason.hash", key, reducer, vocab.Text(strconv.FormatInt(hash, 10)), vocab.Number(reducers))
	}
	return vocab.Say("flow.reason.partitioner", key, reducer)
}

func tellRange(key vocab.Code, reducer int, routing history.Routing) vocab.Message {
	bounds, place := routing.Bounds, reducer
	if routing.Descending {
		place = len(bounds) - reducer
	}
	var keys vocab.Message
	switch place {
	case 0:
		keys = vocab.Say("flow.range.lowest", vocab.Code(bounds[0]))
	case len(bounds):
		keys = vocab.Say("flow.range.highest", vocab.Code(bounds[place-1]))
	default:
		keys = vocab.Say("flow.range.between", vocab.Code(bounds[place-1]), vocab.Code(bounds[place]))
	}
	return vocab.Say("flow.reason.range", key, vocab.Number(reducer), keys)
}

func (r row) tellFate(step int) vocab.Message {
	switch f := r.fate(step); {
	case r.kind == resultKind:
		return vocab.Message{}
	case len(f.rows) > 0:
		var cells []cell
		for _, next := range f.rows {
			if !slices.Contains(cells, next.cell) {
				cells = append(cells, next.cell)
			}
		}
		return vocab.Say("flow.fate.becomes", vocab.ListOf(f.rows, func(next row) vocab.Code { return next.text(next.at(step)) }), places(cells))
	case len(f.anyOf) > 0:
		return vocab.Say("flow.fate.any", places(f.anyOf))
	case f.settled && len(r.consumers) > 0:
		return vocab.Say("flow.fate.dropped", vocab.Code(r.consumers[0].call.Operator))
	}
	return vocab.Say("flow.fate.open")
}

// sentences joins those that have something to say.
func sentences(all ...vocab.Message) (joined vocab.Message) {
	for _, next := range all {
		if joined.Key == "" {
			joined = next
		} else if next.Key != "" {
			joined = vocab.Say("flow.then", joined, next)
		}
	}
	return joined
}

// Brief is the story in a line or two.
func (s Story) Brief() vocab.Message {
	if s.Origin.Key == "" {
		return s.Place
	}
	return vocab.Say("flow.row.brief", s.Text, sentences(s.Origin, s.Reason))
}

// A Listing is the first rows of a partition.
type Listing struct {
	Count int
	Rows  []vocab.Row
	Texts []string
	// InPart is set if no task has read all of it, so that it may have more rows than Count.
	InPart bool
}

// List returns the rows of a partition, as the last task to read them all by a step saw them, or else the last to read some.
func (r *Run) List(partition vocab.Partition, step int) (listing Listing, known bool) {
	for _, record := range slices.Backward(r.history.Stages) {
		if record.Created > step || !slices.Contains(record.RDDs, partition.RDD) {
			continue
		}
		for _, c := range r.stage(record.ID).columns {
			if c.kind != operatorKind || c.point != endOf(r.history.RDD(partition.RDD)) {
				continue
			}
			listed := cell{c, partition.Index, 0}
			switch held := listed.at(step); {
			case held.status != filled:
			case !listed.readInPart(held):
				return listed.list(held), true
			case !known:
				listing, known = listed.list(held), true
			}
		}
	}
	return listing, known
}

func (c cell) list(held content) Listing {
	listing := Listing{Count: held.Count, InPart: c.readInPart(held)}
	for index, seen := range held.First {
		listing.Rows, listing.Texts = append(listing.Rows, row{c, index}.name()), append(listing.Texts, seen.Text())
	}
	return listing
}
