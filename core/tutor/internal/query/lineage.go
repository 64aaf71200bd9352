package query

import (
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/insight"
	"github.com/stagewalk/stagewalk/core/vocab"
)

func rddProperties() table[*history.RDD] {
	type rdd = *history.RDD
	return table[rdd]{
		"id":       func(_ Scope, r rdd) list { return counted(r.ID) },
		"class":    func(_ Scope, r rdd) list { return said(r.Class) },
		"operator": func(_ Scope, r rdd) list { return said(r.Call.Operator) },
		"line":     func(_ Scope, r rdd) list { return list{vocab.Line(r.Call.Site.Line)} },
		"fused": func(_ Scope, r rdd) list {
			return vocab.ListOf(r.Fused, func(c history.Call) vocab.Code { return vocab.Code(c.Operator) })
		},
		"partitions": func(_ Scope, r rdd) (all list) {
			for i := range r.Partitions {
				all = append(all, vocab.Partition{RDD: r.ID, Index: i})
			}
			return all
		},
		"parents":        func(_ Scope, r rdd) list { return parents(r, true, true) },
		"narrowParents":  func(_ Scope, r rdd) list { return parents(r, true, false) },
		"shuffleParents": func(_ Scope, r rdd) list { return parents(r, false, true) },
		"children": func(s Scope, r rdd) list {
			return s.rdds(func(child rdd) bool { return Contains(parents(child, true, true), vocab.RDD(r.ID)) })
		},
		"lineage": func(s Scope, r rdd) list { return s.lineage(r.ID) },
		"shuffles": func(_ Scope, r rdd) (read list) {
			for _, dep := range r.Deps {
				read = append(read, when(dep.Kind == history.Wide && dep.Shuffle >= 0, vocab.Shuffle(dep.Shuffle))...)
			}
			return read
		},
		"stage": func(s Scope, r rdd) list {
			return s.stages(func(stage *history.Stage) bool { return slices.Contains(stage.RDDs, r.ID) })
		},
		"sources":        func(_ Scope, r rdd) list { return when(len(r.Deps) == 0, vocab.RDD(r.ID)) },
		"partitioned":    func(_ Scope, r rdd) list { return when(r.Partitioner != nil, vocab.RDD(r.ID)) },
		"cached":         func(s Scope, r rdd) list { return when(r.Persisted.At(s.Step), vocab.RDD(r.ID)) },
		"checkpointed":   func(s Scope, r rdd) list { return when(r.Checkpoint.At(s.Step) != 0, vocab.RDD(r.ID)) },
		"usingBroadcast": func(s Scope, r rdd) list { return when(s.usesBroadcast(r), vocab.RDD(r.ID)) },
	}
}

func partitionProperties() table[vocab.Partition] {
	type partition = vocab.Partition
	return table[partition]{
		"index": func(_ Scope, p partition) list { return counted(p.Index) },
		"rdd":   func(_ Scope, p partition) list { return list{vocab.RDD(p.RDD)} },
		"reads": func(s Scope, p partition) (read list) {
			for _, dep := range s.Run.History.RDD(p.RDD).Deps {
				for _, index := range dep.ParentPartitions(p.Index) {
					read = append(read, partition{RDD: dep.Parent, Index: index})
				}
			}
			return read
		},
		"computedBy": func(s Scope, p partition) list {
			return s.tasks(func(t *history.Task) bool { return slices.Contains(t.Computed, p) })
		},
		"cacheHits": func(s Scope, p partition) list {
			return s.tasks(func(t *history.Task) bool { return slices.Contains(t.CacheHits, p) })
		},
		"storedOn": func(s Scope, p partition) (executors list) {
			for _, block := range s.Run.History.Blocks {
				executors = append(executors, when(block.Partition == p && block.Holds(s.Step), vocab.Executor(block.Executor))...)
			}
			return executors
		},
		"stored": func(s Scope, p partition) list { return when(len(s.get(p, "storedOn")) > 0, p) },
	}
}

func shuffleProperties() table[*history.Shuffle] {
	type shuffle = *history.Shuffle
	return table[shuffle]{
		"id":     func(_ Scope, sh shuffle) list { return counted(sh.ID) },
		"writer": func(_ Scope, sh shuffle) list { return list{vocab.RDD(sh.MapRDD)} },
		"reader": func(_ Scope, sh shuffle) list { return list{vocab.RDD(sh.Reader)} },
		"stage": func(s Scope, sh shuffle) list {
			return s.stages(func(stage *history.Stage) bool { return stage.Shuffle == sh.ID })
		},
		"records": func(s Scope, sh shuffle) list { return s.sampled(sh, false) },
		"sent":    func(s Scope, sh shuffle) list { return s.sampled(sh, true) },
		"outputs": func(s Scope, sh shuffle) (written list) {
			for i, output := range sh.Outputs {
				written = append(written, when(output.At(s.Step) != "", vocab.Partition{RDD: sh.MapRDD, Index: i})...)
			}
			return written
		},
		"combining": func(s Scope, sh shuffle) list {
			combines := func(d history.Dependency) bool { return d.Shuffle == sh.ID && d.MapSideCombine }
			return when(slices.ContainsFunc(s.Run.History.RDD(sh.Reader).Deps, combines), vocab.Shuffle(sh.ID))
		},
	}
}

func parents(r *history.RDD, narrow, wide bool) (found list) {
	for _, dep := range r.Deps {
		isWide := dep.Kind == history.Wide
		found = append(found, when(isWide && wide || !isWide && narrow, vocab.RDD(dep.Parent))...)
	}
	return found
}

// lineage returns an RDD and all that it is made from.
func (s Scope) lineage(id int) list {
	reached := map[int]bool{id: true}
	for _, r := range slices.Backward(s.Run.History.RDDs) { // a parent's id is below its child's
		for _, dep := range r.Deps {
			reached[dep.Parent] = reached[dep.Parent] || reached[r.ID]
		}
	}
	return s.rdds(func(r *history.RDD) bool { return reached[r.ID] })
}

// usesBroadcast reports whether a function of the RDD reads a broadcast variable. Functions
// never run, so it goes by their text. One that is passed by name, or calls a helper, is looked for in the whole program.
func (s Scope) usesBroadcast(r *history.RDD) bool {
	program := withoutComments(s.Scenario.Program)
	for _, call := range append([]history.Call{r.Call}, r.Fused...) {
		for _, function := range call.Functions {
			if strings.TrimLeftFunc(function, isNamePart) == "" || callsHelper(function, program) {
				function = program
			}
			for _, name := range broadcastNames(program) {
				if strings.Contains(withoutComments(function), name+".value") {
					return true
				}
			}
		}
	}
	return false
}

func callsHelper(function, program string) bool {
	return slices.ContainsFunc(strings.FieldsFunc(function, func(r rune) bool { return !isNamePart(r) }), func(name string) bool {
		return strings.Contains(program, "def "+name+"(")
	})
}

// broadcastNames returns each name in a line such as "val name = sc.broadcast(...)".
func broadcastNames(program string) (names []string) {
	for line := range strings.Lines(program) {
		target, value, _ := strings.Cut(line, "=")
		target, _, _ = strings.Cut(target, ":")
		if words := strings.Fields(target); len(words) > 0 && strings.Contains(value, ".broadcast(") {
			names = append(names, words[len(words)-1])
		}
	}
	return names
}

func withoutComments(code string) string {
	var kept strings.Builder
	for line := range strings.Lines(code) {
		line, _, _ = strings.Cut(line, "//")
		line, _, _ = strings.Cut(line, "#")
		kept.WriteString(line + "\n")
	}
	return kept.String()
}

// sampled counts the close-up's records for each reducer, before or after the shuffle's own combining.
func (s Scope) sampled(shuffle *history.Shuffle, afterCombining bool) list {
	routing := insight.RoutingOf(s.Run.History, shuffle.ID)
	closeUp, _ := insight.Shuffle(s.Sample, routing.Reducers)
	if closeUp.All == 0 {
		fail("this page has no closeup with records to count")
	}
	counts := make([]int, closeUp.Reducers)
	for _, bucket := range closeUp.Buckets {
		counts[bucket.Reducer] = bucket.Sent(afterCombining && routing.Combines)
	}
	return ids[vocab.Number](counts)
}
