package sql

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/sql/execute"
	"github.com/stagewalk/stagewalk/core/sql/internal/terms"
	"github.com/stagewalk/stagewalk/core/sql/logical"
	"github.com/stagewalk/stagewalk/core/sql/physical"
)

// A cacheEntry is a plan whose rows are to be kept. Any query with an equal part finds it.
type cacheEntry struct {
	plan  *logical.Plan
	level string
	cache *execute.Cache
}

// DefaultLevel is the storage level of a DataFrame's cache().
const DefaultLevel = "MEMORY_AND_DISK"

func (s *Session) entryFor(fingerprint terms.Fingerprint) int {
	return slices.IndexFunc(s.cached, func(entry *cacheEntry) bool {
		return terms.PlanFingerprint(s.analyzer.Settle(entry.plan)) == fingerprint
	})
}

func (f *Frame) entry() int { return f.session.entryFor(terms.PlanFingerprint(f.Plan())) }

// Persist marks the plan, at one of an RDD's storage levels. It runs nothing, and does nothing if the plan is marked already.
func (f *Frame) Persist(level string) {
	if s := f.session; f.entry() < 0 && level != "" {
		s.cached = append(s.cached, &cacheEntry{f.plan, level, execute.NewCache(s.newQuery(f.Plan()), level)})
		f.executed = nil
	}
}

// Unpersist takes the mark off, and frees the blocks.
func (f *Frame) Unpersist() {
	if s, i := f.session, f.entry(); i >= 0 {
		s.cached[i].cache.Drop()
		s.cached = slices.Delete(s.cached, i, i+1)
	}
}

// StorageLevel is empty unless the plan is marked.
func (f *Frame) StorageLevel() string {
	if i := f.entry(); i >= 0 {
		return f.session.cached[i].level
	}
	return ""
}

// ClearCache unpersists every plan.
func (s *Session) ClearCache() {
	for _, entry := range s.cached {
		entry.cache.Drop()
	}
	s.cached = nil
}

// useCachedData puts a cache in the place of each largest part of a plan that has one.
func (s *Session) useCachedData(plan *logical.Plan) *logical.Plan {
	if len(s.cached) == 0 {
		return plan
	}
	entries, fingerprints := map[terms.Fingerprint]*cacheEntry{}, terms.Fingerprints{}
	for _, entry := range s.cached {
		entries[fingerprints.Of(s.analyzer.Settle(entry.plan))] = entry
	}
	return plan.Down(func(p *logical.Plan) *logical.Plan {
		_, isHint := p.Op.(logical.Hint)
		_, isAlias := p.Op.(logical.SubqueryAlias)
		entry := entries[fingerprints.Of(p)]
		if entry == nil || isHint || isAlias { // a hint must stay, for the join above it
			return terms.InSubqueries(p, s.useCachedData)
		}
		return logical.New(p.At, logical.Relation{Source: physical.Cached{Cache: entry.cache, Columns: s.analyzer.Settle(entry.plan).Output()}}, p.Output())
	})
}
