package query

import (
	"maps"
	"slices"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// property parses what follows a dot.
func property(receiver expr, name string, args []expr) expr {
	switch name {
	case "where", "each", "only", "without":
		if len(args) != 1 {
			fail(".%s takes one argument", name)
		}
		return func(s Scope) list { return s.sift(receiver(s), name, args[0]) }
	}
	if args != nil {
		fail(".%s takes no arguments", name)
	}
	switch name {
	case "count", "first", "last", "distinct", "sum", "max", "min":
		return func(s Scope) list { return summarise(receiver(s), name) }
	}
	if !slices.Contains(allProperties(), name) {
		fail("nothing has a property .%s", name)
	}
	return func(s Scope) list { return s.each(receiver(s), name) }
}

func (s Scope) sift(values list, name string, arg expr) (results list) {
	if name == "only" || name == "without" {
		others := arg(s)
		return keep(values, func(v vocab.Value) bool { return Contains(others, v) == (name == "only") })
	}
	for _, s.it = range values {
		if name == "each" {
			results = append(results, arg(s)...)
		} else {
			results = append(results, when(isSo(arg(s)), s.it)...)
		}
	}
	return results
}

func summarise(values list, name string) list {
	switch name {
	case "count":
		return counted(len(values))
	case "first":
		return member(values, 0)
	case "last":
		return member(values, len(values)-1)
	case "distinct":
		return distinct(values)
	}
	total := 0
	for i := range values {
		switch n := number(values[i : i+1]); {
		case name == "sum":
			total += n
		case i == 0, name == "max" && n > total, name == "min" && n < total:
			total = n
		}
	}
	return counted(total)
}

// each returns a property of every member. A thing is listed once; numbers and text repeat.
func (s Scope) each(values list, name string) (results list) {
	for _, value := range values {
		results = append(results, s.get(value, name)...)
	}
	if len(results) > 0 && vocab.SubjectOf(results[0]) != "" {
		return distinct(results)
	}
	return results
}

// A table holds the properties of one kind of thing.
type table[T any] map[string]func(Scope, T) list

func (t table[T]) names() []string { return slices.Collect(maps.Keys(t)) }

func (t table[T]) get(s Scope, value vocab.Value, record T, name string) list {
	read, ok := t[name]
	if !ok {
		fail("%s has no .%s; it has %s", kindOf(value), name, listed(t.names()))
	}
	return read(s, record)
}

func (s Scope) get(value vocab.Value, name string) list {
	h := s.Run.History
	switch v := value.(type) {
	case vocab.RDD:
		return rddProperties().get(s, v, h.RDD(int(v)), name)
	case vocab.Partition:
		return partitionProperties().get(s, v, v, name)
	case vocab.Shuffle:
		return shuffleProperties().get(s, v, h.Shuffle(int(v)), name)
	case vocab.Stage:
		return stageProperties().get(s, v, h.Stage(int(v)), name)
	case vocab.Job:
		return jobProperties().get(s, v, h.Job(int(v)), name)
	case vocab.Task:
		return taskProperties().get(s, v, h.Task(int(v)), name)
	case vocab.Executor:
		return placeProperties().get(s, v, s.placeOf(string(v)), name)
	case vocab.Location:
		return placeProperties().get(s, v, v, name)
	}
	fail("%s has no .%s", kindOf(value), name)
	return nil
}

func allProperties() []string {
	return slices.Concat(rddProperties().names(), partitionProperties().names(), shuffleProperties().names(),
		stageProperties().names(), jobProperties().names(), taskProperties().names(), placeProperties().names())
}

func (s Scope) rdds(wanted func(*history.RDD) bool) (found list) {
	for _, r := range s.Run.History.RDDs {
		found = append(found, when(wanted(r), vocab.RDD(r.ID))...)
	}
	return found
}

func (s Scope) stages(wanted func(*history.Stage) bool) (found list) {
	for _, stage := range s.Run.History.Stages {
		found = append(found, when(wanted(stage), vocab.Stage(stage.ID))...)
	}
	return found
}

func (s Scope) tasks(wanted func(*history.Task) bool) (found list) {
	for _, task := range s.Run.History.Tasks {
		found = append(found, when(wanted(task), vocab.Task(task.ID))...)
	}
	return found
}

func ids[T interface {
	~int
	vocab.Value
}](numbers []int) list {
	return vocab.ListOf(numbers, func(id int) T { return T(id) })
}
