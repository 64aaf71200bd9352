package tutor

import (
	"errors"
	"fmt"
	"slices"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/tutor/internal/query"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// An Input is the way in which a round is answered.
type Input uint8

const (
	ByChoice  Input = iota // a vocab.Text, the choice's key
	ByNumber               // a vocab.Number
	ByPick                 // one thing
	ByPickAll              // several things
)

// A Round is one prediction.
type Round struct {
	// Step is shown while the round is open, and Reveal once it has been answered.
	Step, Reveal int
	// Outcome is the step whose sentence says what came of a drill's move.
	Outcome int
	Input   Input
	// Prompt is a drill's question. A Question has its own words.
	Prompt vocab.Message
	// Answer holds the right things: all are wanted ByPickAll, and otherwise any one.
	Answer vocab.List
	// Candidates are the things that can be picked.
	Candidates vocab.List

	move *move
}

// A Verdict is the judgement of an answer. It gives the author's Reason if there is one, and else a Message.
type Verdict struct {
	Right   bool
	Reason  Words
	Message vocab.Message
}

func (s *Scene) questionRound(q *Question) Round {
	scope := s.scope
	scope.OnSiblingOrder = func() {
		s.complain(q.Answer.Line, errors.New("the answer depends on the order of sibling stages, which varies in real Spark"))
	}
	known := len(s.Problems)
	round := Round{Step: s.Step, Reveal: s.Then, Answer: s.eval(scope, q.Answer)}
	if err := s.chooseInput(&round, q); len(s.Problems) == known {
		s.complain(q.Answer.Line, err)
	}
	for _, reason := range q.Wrong {
		if reason.When.Text != "" && round.accepts(s.eval(s.scope, reason.When)) {
			s.complain(reason.When.Line, fmt.Errorf("%q is the right answer, not a wrong one", reason.When.Text))
		}
	}
	return round
}

func (s *Scene) chooseInput(round *Round, q *Question) error {
	if len(round.Answer) == 0 {
		return errors.New("the answer is empty")
	}
	first := round.Answer[0]
	if len(q.Choices) > 0 {
		if !slices.ContainsFunc(q.Choices, func(c Choice) bool { return first == vocab.Text(c.Key) }) {
			return errors.New("the answer must be the letter of a choice")
		}
		return nil
	}
	if _, isNumber := first.(vocab.Number); isNumber && len(round.Answer) == 1 {
		round.Input = ByNumber
		return nil
	}
	round.Input, round.Candidates = ByPick, s.inPicture(s.candidates(first, s.Step), round.Answer, s.Step)
	if q.All {
		round.Input = ByPickAll
	}
	for _, value := range round.Answer {
		if !query.Contains(round.Candidates, value) {
			return fmt.Errorf("%s cannot be picked at this stop: an answer is one number, or things that exist by now", inEnglish(s.scope.Run, value))
		}
	}
	return nil
}

// candidates returns the things of one kind that exist at a step.
func (s *Scene) candidates(example vocab.Value, step int) vocab.List {
	var text string
	switch v := example.(type) {
	case vocab.RDD:
		text = "rdds"
	case vocab.Partition:
		text = "rdds.partitions"
	case vocab.Stage:
		text = "stages.created"
	case vocab.Shuffle:
		text = "shuffles"
	case vocab.Job:
		text = "jobs"
	case vocab.Executor:
		text = "executors"
	case vocab.Location:
		if text = "executors"; v.Executor == "" {
			text = "executors.host.distinct"
		}
	default:
		return nil
	}
	things, _ := s.scope.At(step).Eval(text) // these queries cannot fail
	return slices.DeleteFunc(things, func(thing vocab.Value) bool {
		id, isRDD := rddOf(thing)
		return isRDD && s.scope.Run.History.RDD(int(id)).Created > step
	})
}

// inPicture leaves out what belongs only to other jobs than the one that the graph shows,
// unless the answer is among that.
func (s *Scene) inPicture(things, answer vocab.List, step int) vocab.List {
	jobs := s.scope.Run.History.Jobs
	i := slices.IndexFunc(jobs, func(job *history.Job) bool { return job.Holds(step) })
	if i < 0 {
		return things
	}
	shown, _ := s.scope.About(vocab.Job(jobs[i].ID)).Eval("[it.rdds, it.rdds.partitions, it.stages, it.shuffles]") // it cannot fail
	isElsewhere := func(thing vocab.Value) bool { return thing != Nothing && !query.Contains(shown, thing) }
	if slices.ContainsFunc(answer, isElsewhere) {
		return things
	}
	return slices.DeleteFunc(things, isElsewhere)
}

// rddOf returns an RDD itself, or the RDD of a partition.
func rddOf(value vocab.Value) (vocab.RDD, bool) {
	if partition, ok := value.(vocab.Partition); ok {
		return vocab.RDD(partition.RDD), true
	}
	id, ok := value.(vocab.RDD)
	return id, ok
}

// Pick returns the candidate that a click on a thing stands for: a partition
// stands for its RDD too, and an RDD for the last stage that holds it.
func (s *Scene) Pick(round Round, clicked vocab.Value) (vocab.Value, bool) {
	meanings := vocab.List{clicked}
	if id, ok := rddOf(clicked); ok {
		meanings = append(meanings, id)
		for _, stage := range slices.Backward(s.scope.Run.History.Stages) {
			if slices.Contains(stage.RDDs, int(id)) {
				meanings = append(meanings, vocab.Stage(stage.ID))
			}
		}
	}
	for _, meaning := range meanings {
		if query.Contains(round.Candidates, meaning) {
			return meaning, true
		}
	}
	return nil, false
}

func (r Round) accepts(given vocab.List) bool {
	if r.Input == ByPickAll {
		return query.Same(given, r.Answer)
	}
	return len(given) == 1 && query.Contains(r.Answer, given[0])
}

// Judge says whether an answer to a round is right, and if not, why.
func (s *Scene) Judge(round Round, given vocab.List) Verdict {
	switch {
	case round.move != nil && len(given) == 1:
		return s.judgeMove(round, given[0])
	case round.accepts(given):
		return Verdict{Right: true}
	case len(given) == 0:
		return Verdict{Message: vocab.Say("tutor.pickSome")}
	}
	mistakes := given
	if round.Input == ByPickAll {
		mistakes = slices.DeleteFunc(slices.Clone(given), func(v vocab.Value) bool { return query.Contains(round.Answer, v) })
		if len(mistakes) == 0 {
			return Verdict{Message: vocab.Say("tutor.pickMore", vocab.Number(len(round.Answer)-len(given)))}
		}
	}
	return Verdict{Reason: s.reasonFor(mistakes)}
}

// reasonFor prefers a reason that names one of the mistakes to the one that serves for any.
func (s *Scene) reasonFor(mistakes vocab.List) (general Words) {
	for _, reason := range s.Page.Question.Wrong {
		if reason.When.Text == "" {
			general = reason.Text
			continue
		}
		named, _ := s.scope.Eval(reason.When.Text) // Open has reported any error
		if slices.ContainsFunc(mistakes, func(v vocab.Value) bool { return query.Contains(named, v) }) {
			return reason.Text
		}
	}
	return general
}
