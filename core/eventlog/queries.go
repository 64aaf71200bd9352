package eventlog

import (
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/eventlog/internal/event"
	"github.com/stagewalk/stagewalk/core/history/logreport"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// groups gathers the jobs of each SQL query.
func (t *teller) groups() (groups []logreport.Group) {
	places := map[int]int{}
	for _, record := range t.history.Jobs {
		j := t.jobs[record.ID]
		place, known := places[j.Query]
		if !known || j.Query < 0 {
			place, places[j.Query] = len(groups), len(groups)
			groups = append(groups, logreport.Group{Query: j.Query, Description: t.describeGroup(j)})
		}
		groups[place].Jobs = append(groups[place].Jobs, j.id)
	}
	for i, group := range groups {
		if len(group.Jobs) > 1 {
			groups[i].Notes = t.explainQuery(group)
		}
	}
	return groups
}

func (t *teller) describeGroup(first *job) string {
	if q, known := t.queries[first.Query]; known && first.Query >= 0 {
		return q.description
	}
	return event.OneLine(first.Description)
}

// explainQuery sorts a query's jobs by what each was for. No field says so.
func (t *teller) explainQuery(group logreport.Group) []logreport.Note {
	jobs := vocab.ListOf(group.Jobs, func(id int) vocab.Job { return vocab.Job(id) })
	notes := []logreport.Note{{About: jobs[0], Message: vocab.Say("log.query.jobs", vocab.Number(group.Query), vocab.Number(len(jobs)), jobs)}}
	places := map[string]int{}
	for i, id := range group.Jobs {
		role := t.roleOf(t.jobs[id], i == len(group.Jobs)-1)
		place, known := places[role.Key]
		if !known {
			place, places[role.Key] = len(notes), len(notes)
			notes = append(notes, logreport.Note{About: jobs[i], Inferred: true, Message: vocab.Say(role.Key, vocab.List{})})
		}
		args := notes[place].Message.Args
		args[0] = append(args[0].(vocab.List), jobs[i])
	}
	return notes
}

// roleOf returns a message that still lacks its argument, the jobs.
func (t *teller) roleOf(j *job, last bool) vocab.Message {
	final := j.final()
	switch {
	case final == nil || final.last == nil:
	case !final.isResult():
		return vocab.Say("log.query.mapStage")
	case strings.Contains(j.Tags, "broadcast exchange") || strings.HasPrefix(strings.ToLower(j.Description), "broadcast exchange") || j.Scope == "BroadcastExchange":
		return vocab.Say("log.query.broadcast")
	case strings.HasPrefix(j.Description, "Listing leaf files"):
		return vocab.Say("log.query.listing")
	case t.samplesKeys(final):
		return vocab.Say("log.query.sample")
	case final.tasks < final.last.Partitions:
		return vocab.Say("log.query.limit")
	case j.writesCheckpoint():
		return vocab.Say("log.query.checkpoint")
	case last && j.ended:
		return vocab.Say("log.query.result")
	case final.last.Persisted:
		return vocab.Say("log.query.cache")
	case t.queries[j.Query] != nil && t.queries[j.Query].subqueries && j.Scope != strings.ToLower(j.Scope):
		// A subquery runs in the scope of the operator that waits for it. An action's scope has no capital.
		return vocab.Say("log.query.subquery")
	}
	return vocab.Say("log.query.other")
}

// samplesKeys recognises the two RDDs that an exchange puts on its input to choose ranges.
// A subquery that an exchange waits for ends in only one.
func (t *teller) samplesKeys(s *stage) bool {
	if s.last.Scope != "Exchange" || len(s.last.Parents) != 1 {
		return false
	}
	parent := t.rdds[s.last.Parents[0]]
	return parent != nil && parent.Scope == "Exchange" && !slices.Contains(shuffleClasses, parent.Name)
}

func (j *job) writesCheckpoint() bool { return j.Scope == "checkpoint" }
