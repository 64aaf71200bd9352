package ui

import (
	"slices"
	"time"

	"github.com/stagewalk/stagewalk/core/engine"
	"github.com/stagewalk/stagewalk/core/ui/internal/picture"
	"github.com/stagewalk/stagewalk/core/ui/internal/state"
)

const (
	// A turn of moves takes longestTurn, unless all the turns would then take more than longestMotion.
	longestTurn, longestMotion = 550 * time.Millisecond, 1300 * time.Millisecond
	// mostFlights is more than an eye can follow, and few enough for a slow machine.
	mostFlights = 120
)

// A Flight is a move with its times, which are in milliseconds.
type Flight struct {
	picture.Move
	Delay, Duration int64
}

// motion is the step that was drawn last, and whether anything set off at it.
type motion struct {
	run     *engine.Result
	picture state.Picture
	step    int
	moving  bool
}

// renderMotion shows what a single step forward caused. Any other change of step only ends what is moving.
func (p *Page) renderMotion() {
	s, old := &p.state, p.drawn.motion
	now := motion{s.Run, s.ShownPicture(), s.Step, old.moving}
	if now == old {
		return
	}
	var flights []Flight
	mover, moves := p.canvas.picture.(picture.Mover)
	stepped := old.run == now.run && old.picture == now.picture && old.step < now.step && now.step <= s.Run.Trace.Next(old.step, s.Depth)
	if where := p.graphState(); moves && stepped && where.Trace != nil && !where.Quiet {
		flights = schedule(mover.Moves(old.step, where), p.timeForMotion())
	}
	if now.moving = len(flights) > 0; now.moving || old.moving {
		p.do(Animate{flights})
	}
	p.drawn.motion = now
}

// timeForMotion leaves a film a moment of rest before its next step.
func (p *Page) timeForMotion() time.Duration {
	if p.state.Playing {
		return min(longestMotion, p.playInterval()*4/5)
	}
	return longestMotion
}

// schedule plays the turns one after another, within a time.
func schedule(moves []picture.Move, within time.Duration) (flights []Flight) {
	moves = moves[:min(len(moves), mostFlights)]
	var turns []int
	for _, move := range moves {
		turns = append(turns, move.Turn)
	}
	turns = slices.Compact(slices.Sorted(slices.Values(turns)))
	for _, move := range moves {
		each := min(longestTurn, within/time.Duration(len(turns))).Milliseconds()
		flights = append(flights, Flight{move, each * int64(slices.Index(turns, move.Turn)), each})
	}
	return flights
}
