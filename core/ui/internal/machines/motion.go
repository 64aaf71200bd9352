package machines

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/ui/internal/picture"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// The turns of a step's motion: tasks end before others take their cores.
const (
	storing = iota
	reporting
	launching
	reading
	// resting is when what has travelled is drawn where it stays, so that it is never seen twice at once.
	resting
)

// Moves shows tasks going to their cores and reading their input, and then storing their output and reporting to the driver.
func (p *Picture) Moves(from int, to picture.State) (moves []picture.Move) {
	s := p.sceneAt(to)
	during := func(step int) bool { return from < step && step <= to.Step }
	changed := picture.MovingTasks(p.history, from, to.Step)
	for _, t := range changed {
		if during(t.Until) {
			moves = append(moves, s.reports(t)...)
		} else {
			moves = append(moves, s.launch(t)...)
		}
	}
	for _, t := range p.things {
		if during(t.From) && t.Holds(to.Step) {
			moves = append(moves, s.arrival(t, changed)...)
		}
	}
	return moves
}

func (s *scene) coreOf(t *history.Task) point {
	return s.coreAt(s.executors[t.Executor], t.Slot).Centre()
}

func (s *scene) token(words vocab.Value, tone string) string {
	return picture.Token(s.say.Text(words), tone)
}

// fromDriver returns the way from a part of the driver to a point on a host.
func (s *scene) fromDriver(start rect, h *host, end point) []point {
	return slices.Concat([]point{start.Centre()}, s.route(s.driverPort(), h.port(control)), []point{end})
}

func (s *scene) launch(t *history.Task) []picture.Move {
	h := s.executors[t.Executor].host
	moves := []picture.Move{{
		Figure: s.token(vocab.Say("machines.task", vocab.Stage(t.Stage), vocab.Number(t.Partition)), "current"),
		ID:     "machines-" + taskID(t), Path: s.fromDriver(s.panelAt(waitingPanel), h, s.coreOf(t)), Turn: launching,
	}}
	for _, d := range deliveries(s.readsOf(t)) {
		if !d.Holds(s.Step) {
			continue
		}
		way := []point{s.placeOf(d.read)}
		if d.host != h {
			way = append(way, s.route(d.host.port(outlet), h.port(inlet))...)
		}
		figure, _ := s.load(d, h.rect.W)
		moves = append(moves, picture.Move{Figure: figure, Path: append(way, s.coreOf(t)), Turn: reading})
	}
	if len(moves) > 1 {
		moves = append(moves, picture.Move{ID: "machines-" + inputID(t), Turn: resting}, picture.Move{ID: "machines-" + cargoID(t), Turn: resting})
	}
	return moves
}

// placeOf returns the middle of what is read.
func (s *scene) placeOf(r read) point {
	switch t := s.tileOf[r.thing]; {
	case t == nil || r.shelf.lines == 0:
		return r.shelf.rect.Centre()
	case t.buckets > 0:
		return t.bucketAt(r.part).Centre()
	default:
		return t.rect.Centre()
	}
}

func (s *scene) reports(t *history.Task) (moves []picture.Move) {
	send := func(words vocab.Value, tone string, to rect, turn int) {
		way := s.fromDriver(to, s.executors[t.Executor].host, s.coreOf(t))
		slices.Reverse(way)
		moves = append(moves, picture.Move{Figure: s.token(words, tone), Path: way, Turn: turn})
	}
	if words, tone := s.report(t); words != nil && tone == "done" && s.history.Stage(t.Stage).Result {
		send(words, tone, s.panelAt(resultsPanel), reporting)
	} else if words != nil {
		send(words, tone, s.panelAt(stagesPanel), reporting)
	}
	if len(moves) > 0 {
		moves[0].ID = "machines-" + reportID(t)
	}
	var counted vocab.List
	for _, update := range t.Updates {
		if update.Counts {
			counted = append(counted, updateOf(update))
		}
	}
	if len(counted) > 0 {
		send(counted, "done", s.sharedLine(), launching) // a turn later, or the report would hide it
	}
	return moves
}

// arrival shows a new thing coming from the driver, or from the task that ended as it was made.
func (s *scene) arrival(t *thing, changed []*history.Task) []picture.Move {
	move := picture.Move{Path: []point{s.placeOf(read{thing: t})}, Turn: storing}
	if tile := s.tileOf[t]; tile != nil && len(tile.things) == 1 {
		move.ID = "machines-" + t.id
	}
	name := vocab.Text(t.sign + " " + s.say.Text(s.nameOf(t.family)))
	maker := slices.IndexFunc(changed, func(task *history.Task) bool { return task == t.maker })
	switch {
	case t.kind == broadcastCopy:
		move.Figure, move.Path, move.Turn = s.token(name, "ink"), s.fromDriver(s.sharedLine(), t.host, move.Path[0]), reading
	case maker >= 0:
		move.Figure, move.Path = s.token(name, t.name), []point{s.coreOf(t.maker), move.Path[0]}
	case t.kind == cachedBlock && s.task != nil:
		move.Figure, move.Path = s.token(name, t.name), []point{s.coreOf(s.task), move.Path[0]}
		if from := s.executors[s.task.Executor].host; from != t.host { // a replica
			move.Path = slices.Insert(move.Path, 1, s.route(from.port(outlet), t.host.port(inlet))...)
		}
	}
	return []picture.Move{move}
}
