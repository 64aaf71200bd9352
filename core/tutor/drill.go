package tutor

import (
	"fmt"
	"maps"
	"slices"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/tutor/internal/query"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// Nothing is the answer to a round in which the scheduler pushes nothing.
const Nothing = vocab.Text("nothing")

// maxRounds keeps a drill from becoming a chore.
const maxRounds = 20

// A move is one kind of decision of the scheduler that the learner can make in its place.
type move struct {
	// at lists the lines that make the move, as "function.line".
	at []string
	// prompt is a message key. Its argument is the query from, asked just before the move.
	prompt, from string
	// promptIn has a better prompt for some of the functions that make the move. Its argument is the function's first.
	promptIn map[string]string
	// answer is a query in which "it" is the subject of the step that makes the move.
	answer string
	// early moves are asked from where the last round left off, since the steps just before them tell.
	early bool
	// telling lists functions whose steps would give the move away, so it is asked before them.
	telling []string
	// outcomes lists steps, as "function.mark", that say what came of the move better than its own step does.
	outcomes []string
	// judge explains an answer other than the scheduler's.
	judge func(w wrongMove) Verdict
}

func moves() map[string]*move {
	return map[string]*move{
		"pop": {
			at:     []string{"getShuffleDependencies.pop", "getMissingAncestorShuffleDependencies.pop", "getMissingParentStages.pop"},
			prompt: "tutor.pop", answer: "it", judge: judgePop,
		},
		"push": {
			at:     []string{"getShuffleDependencies.narrow", "getMissingParentStages.narrow"},
			prompt: "tutor.push", from: "$toVisit", answer: "it", judge: judgePush,
		},
		"create": {
			at:     []string{"createShuffleMapStage.create", "createResultStage.create"},
			prompt: "tutor.create", answer: "it.rdd", early: true, judge: judgeCreate,
		},
		"submit": {
			at:     []string{"handleJobSubmitted.submit", "submitStage.parent", "submitWaitingChildStages.child", "resubmitFailedStages.each"},
			prompt: "tutor.submit", answer: "it", judge: judgeSubmit,
			promptIn: map[string]string{"submitStage": "tutor.submitFor", "submitWaitingChildStages": "tutor.submitAfter"},
			telling:  []string{"getMissingParentStages", "getCacheLocs", "submitWaitingChildStages"},
			outcomes: []string{"submitStage.known.running", "submitStage.known.waiting", "submitStage.ready", "submitStage.ready.source"},
		},
		"run": {
			at:     []string{"submitMissingTasks.running"},
			prompt: "tutor.run", answer: "it", early: true, judge: judgeRun,
		},
		"ask": {
			at:     []string{"getPreferredLocsInternal.parent"},
			prompt: "tutor.ask", from: "$rdd.partitions[$partition]", answer: "it", judge: judgeAsk,
			outcomes: []string{
				"getPreferredLocsInternal.cached", "getPreferredLocsInternal.own",
				"getPreferredLocsInternal.own.source", "getPreferredLocsInternal.own.shuffle",
			},
		},
	}
}

// Moves returns the names of the moves that a drill can ask for.
func Moves() []string { return slices.Sorted(maps.Keys(moves())) }

func (s *Scene) drillRounds(drill *Drill) (rounds []Round) {
	all, steps, last := moves(), s.scope.Run.Trace, s.Step
	for i := s.Step + 1; i <= s.Then; i++ {
		function := steps.Step(i).Frame.Listing.Name
		line := function + "." + steps.Step(i).Line()
		if n := len(rounds) - 1; n >= 0 && rounds[n].Outcome == last && slices.Contains(rounds[n].move.outcomes, function+"."+steps.Step(i).Mark) {
			rounds[n].Outcome = i
		}
		for _, name := range drill.Moves {
			m, idle := all[name], name == "push" && pushesNothing(steps, i-1)
			if m == nil || !idle && !slices.Contains(m.at, line) {
				continue
			}
			round := Round{Step: i - 1, Reveal: i, Outcome: i, Input: ByPick, move: m}
			if m.early {
				round.Step = last
			}
			for round.Step > last && !m.canBeAskedIn(steps.Step(round.Step).Frame.Listing) {
				round.Step--
			}
			s.pose(&round, idle)
			rounds, last = append(rounds, round), i
		}
	}
	if len(s.Problems) == 0 && (len(rounds) == 0 || len(rounds) > maxRounds) {
		s.complain(drill.Until.Line, fmt.Errorf("from the page's stop to here there are %d of those moves; a drill has 1 to %d", len(rounds), maxRounds))
	}
	return rounds
}

// canBeAskedIn rules out the TaskScheduler's steps too, which are no help with a move.
func (m *move) canBeAskedIn(function *trace.Listing) bool {
	return function.Owner == "DAGScheduler" && !slices.Contains(m.telling, function.Name)
}

// pose fills in a round's prompt, answer and candidates. In an idle round nothing is pushed.
func (s *Scene) pose(round *Round, idle bool) {
	m, step := round.move, s.scope.Run.Trace.Step(round.Reveal)
	round.Prompt = vocab.Say(m.prompt)
	if key, found := m.promptIn[step.Frame.Listing.Name]; found {
		round.Prompt = vocab.Say(key, step.Frame.Args[0])
	} else if m.from != "" {
		round.Prompt.Args = s.eval(s.scope.At(round.Step), Source{Text: m.from})
	}
	if idle {
		round.Answer, round.Candidates = vocab.List{Nothing}, s.candidates(vocab.RDD(0), round.Step)
	} else {
		round.Answer = s.eval(s.scope.About(step.Args[0]), Source{Text: m.answer})
		round.Candidates = s.candidates(round.Answer[0], round.Step)
	}
	round.Candidates = s.inPicture(round.Candidates, round.Answer, round.Step)
	if m.prompt == "tutor.push" {
		round.Candidates = append(round.Candidates, Nothing)
	}
}

// pushesNothing reports whether step i visits an RDD, and the walk goes on without a push.
func pushesNothing(steps *trace.Trace, i int) bool {
	visit := steps.Step(i)
	if visit.Line() != "visit" {
		return false
	}
	for i++; i < min(visit.Frame.Until, steps.Len()); i++ {
		if line := steps.Step(i).Line(); line == "narrow" || line == "pop" {
			return line == "pop"
		}
	}
	return true
}

// A wrongMove is an answer that differs from what the scheduler does, with the state that it was given in.
type wrongMove struct {
	scope         query.Scope
	given, answer vocab.Value
	prompt        vocab.Message
	step          trace.Step // that makes the move
	reveal        int        // its number
}

func (s *Scene) judgeMove(round Round, given vocab.Value) Verdict {
	if round.accepts(vocab.List{given}) {
		return Verdict{Right: true}
	}
	scope := s.scope.At(round.Step)
	return round.move.judge(wrongMove{scope, given, round.Answer[0], round.Prompt, scope.Run.Trace.Step(round.Reveal), round.Reveal})
}

// givenIn reports whether the answer is in the result of a query, in which "it" is a thing.
func (w wrongMove) givenIn(text string, it vocab.Value) bool {
	values, _ := w.scope.About(it).Eval(text) // the queries here fail only for a variable that the walk lacks
	return query.Contains(values, w.given)
}

// holds reports whether a filter keeps anything, where "it" is the learner's answer.
func (w wrongMove) holds(text string) bool {
	values, _ := w.scope.About(w.given).Eval(text)
	return len(values) > 0
}

func wrong(key string, args ...vocab.Value) Verdict { return Verdict{Message: vocab.Say(key, args...)} }

// asGood accepts a stage that real Spark might have taken first.
func (w wrongMove) asGood() Verdict {
	return Verdict{Right: true, Message: vocab.Say("tutor.sibling", w.given, w.answer)}
}

func judgePop(w wrongMove) Verdict {
	switch {
	case w.givenIn("$waitingForVisit", nil):
		return wrong("tutor.popNotTop", w.given)
	case w.givenIn("$visited", nil):
		return wrong("tutor.popVisited", w.given)
	case w.givenIn("$visited.shuffleParents", nil):
		return wrong("tutor.popBehindShuffle", w.given)
	}
	return wrong("tutor.popNotPushed", w.given)
}

func judgePush(w wrongMove) Verdict {
	visiting := w.prompt.Args[0]
	switch isNarrow := w.givenIn("it.narrowParents", visiting); {
	case w.given == Nothing:
		return wrong("tutor.pushSomething", visiting)
	case isNarrow && w.answer == Nothing:
		return wrong("tutor.pushCached", visiting)
	case isNarrow:
		return wrong("tutor.pushOrder", w.given, visiting)
	case w.givenIn("it.shuffleParents", visiting):
		return wrong("tutor.pushShuffle", w.given, visiting)
	}
	return wrong("tutor.notParent", w.given, visiting)
}

func judgeCreate(w wrongMove) Verdict {
	h := w.scope.Run.History
	job := h.Stage(int(w.step.Args[0].(vocab.Stage))).Job
	i := slices.IndexFunc(h.Stages, func(s *history.Stage) bool { return s.Job == job && vocab.RDD(s.RDD) == w.given })
	switch {
	case i < 0:
		return wrong("tutor.createNotLast", w.given)
	case h.Stages[i].Created <= w.scope.Step:
		return wrong("tutor.createExists", w.given, vocab.Stage(h.Stages[i].ID))
	case slices.ContainsFunc(h.Stages[i].Parents, func(id int) bool { return h.Stage(id).Created > w.scope.Step }):
		return wrong("tutor.createParentsFirst", w.given)
	}
	return w.asGood()
}

func judgeSubmit(w wrongMove) Verdict {
	function, atMove := w.step.Frame.Listing.Name, w
	atMove.scope = w.scope.At(w.reveal) // the move is asked before its function's variables are set
	switch {
	case function == "handleJobSubmitted":
		return wrong("tutor.submitFinal", w.given)
	case w.holds("it.done"):
		return wrong("tutor.stageDone", w.given)
	case w.holds("it.running"):
		return wrong("tutor.stageRunning", w.given)
	case function == "submitStage" && w.given == w.step.Frame.Args[0]:
		return wrong("tutor.submitItself", w.given)
	case function == "submitStage" && atMove.givenIn("$missing", nil) && !w.holds("it.waiting"):
		return Verdict{Right: true, Message: vocab.Say("tutor.submitByID", w.given, w.answer)}
	case function == "submitWaitingChildStages" && atMove.givenIn("$childStages", nil):
		return w.asGood()
	case function == "submitStage" && w.holds("it.waiting"):
		return wrong("tutor.submitWaiting", w.given)
	case function == "submitStage":
		return wrong("tutor.submitNotMissing", w.given, w.step.Frame.Args[0])
	case function == "submitWaitingChildStages":
		return wrong("tutor.submitNotChild", w.given, w.step.Frame.Args[0])
	}
	return wrong("tutor.submitNotFailed", w.given)
}

func judgeRun(w wrongMove) Verdict {
	switch {
	case w.holds("it.done"):
		return wrong("tutor.stageDone", w.given)
	case w.holds("it.running"):
		return wrong("tutor.stageRunning", w.given)
	case w.holds("it.skipped"):
		return wrong("tutor.runSkipped", w.given)
	case w.holds("it.parents.ran.without(stages.done)"):
		return wrong("tutor.runNeedsParent", w.given)
	}
	return w.asGood()
}

func judgeAsk(w wrongMove) Verdict {
	asking := w.prompt.Args[0]
	switch {
	case w.givenIn("it.reads", asking):
		return wrong("tutor.askOrder", w.given)
	case w.givenIn("it.rdd.narrowParents.partitions", asking):
		return wrong("tutor.askOtherPartition", w.given, asking)
	case w.givenIn("it.rdd.shuffleParents.partitions", asking):
		return wrong("tutor.askShuffle", w.given)
	}
	return wrong("tutor.notParent", w.given, asking)
}
