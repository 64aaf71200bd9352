package plan

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A change is what a version did to an operator. The catalogs have a word for each.
type change string

const (
	added     change = "new"
	altered   change = "changed"
	moved     change = "moved"
	different change = "differs"
)

// looks is what tells an operator from the others, since a new version of a plan may be all new records.
type looks struct {
	name, detail, mode string
	site, partitions   int
}

func looksOf(op *history.Operator) looks {
	return looks{op.Name, op.Detail, op.Mode, op.Site.Start, op.Partitions}
}

func isPhysical(plan *history.Plan) bool {
	return plan.Phase == history.Physical || plan.Phase == history.Adapted
}

// markChanges marks the boxes that differ from the version before, and returns the sentences of the caption.
func (p *Picture) markChanges() (caption vocab.List) {
	plan := p.plan()
	if p.Against != nil {
		p.markDifferences()
		return nil
	}
	switch {
	case plan.Why.Key == "":
		caption = vocab.List{vocab.Say("planPicture.about." + string(plan.Phase))}
	case plan.Rule == "":
		caption = vocab.List{plan.Why}
	default:
		caption = vocab.List{vocab.Say("planPicture.rule", vocab.Code(plan.Rule), plan.Why)}
	}
	if p.Version == 0 {
		return caption
	}
	before := p.Query.Plans[p.Version-1]
	if isPhysical(plan) != isPhysical(before) { // every operator is another, so only an exchange is news
		for _, b := range p.where((*box).exchanges) {
			b.change = added
		}
	} else if gone := p.compareWith(before); len(gone) > 0 {
		names := vocab.ListOf(gone, func(op *history.Operator) vocab.Code { return vocab.Code(op.Name) })
		caption = append(caption, vocab.Say("planPicture.gone", slices.Compact(names)))
	}
	return caption
}

// markDifferences goes by names and not by places, since the other run's program may be another.
func (p *Picture) markDifferences() {
	theirs := p.Against.Root.Tree()
	for _, b := range p.boxes {
		if take(&theirs, func(op *history.Operator) bool {
			return op.Name == b.Name && op.Detail == b.Detail && op.Partitions == b.Partitions
		}) == nil {
			b.change = different
		}
	}
}

// compareWith pairs each operator with an earlier one, first by its looks and then by its name and place. It returns those left over.
func (p *Picture) compareWith(before *history.Plan) (gone []*history.Operator) {
	gone, now := before.Root.Tree(), p.plan().Root.Tree()
	if len(now) > mostBoxes || len(gone) > mostBoxes {
		return nil
	}
	was, changes := map[*history.Operator]*history.Operator{}, map[*history.Operator]change{}
	for _, op := range now {
		was[op] = take(&gone, func(old *history.Operator) bool { return looksOf(old) == looksOf(op) })
	}
	for _, op := range now {
		if was[op] == nil {
			was[op] = take(&gone, func(old *history.Operator) bool { return old.Name == op.Name && old.Site == op.Site })
			if changes[op] = altered; was[op] == nil {
				changes[op] = added
			}
		}
	}
	// An operator has moved if one that it used to read now reads it.
	for _, reader := range now {
		for _, op := range reader.Tree() {
			if op != reader && was[op] != nil && slices.Contains(was[op].Tree(), was[reader]) && looksOf(op) != looksOf(reader) {
				changes[op] = moved
			}
		}
	}
	for _, b := range p.boxes {
		b.change = changes[b.Operator]
	}
	return gone
}

// take removes and returns the first operator that is wanted, or nil.
func take(from *[]*history.Operator, wanted func(*history.Operator) bool) *history.Operator {
	i := slices.IndexFunc(*from, wanted)
	if i < 0 {
		return nil
	}
	found := (*from)[i]
	*from = slices.Delete(*from, i, i+1)
	return found
}
