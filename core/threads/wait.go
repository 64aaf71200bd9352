package threads

import (
	"math"
	"slices"
	"time"

	"github.com/stagewalk/stagewalk/core/vocab"
)

// Forever is a time that never comes.
const Forever = time.Duration(math.MaxInt64)

// Longest is the most that one sleep or timeout counts for, so that no clock overflows.
const Longest = 24 * time.Hour

// maxIdleWakes is how often threads may wake to find that only the clock has moved, before that counts as endless.
const maxIdleWakes = 20_000

// A World is what goes on while threads wait: the scheduler and the cluster.
type World interface {
	Now() time.Duration
	// Busy reports whether a job is running.
	Busy() bool
	// Advance does the next one thing, or moves the clock to limit if that comes first.
	Advance(limit time.Duration) *Halt
	// TasksSleepUntil is the time at which the last running task has done the sleeping that its code asks for.
	TasksSleepUntil() time.Duration

	// Run and Block surround the life of a thread, and a wait that has something to say.
	Run(t *Thread, body func())
	Block(w Wait, block func() (ready bool))
}

// A Halt is why the program cannot go on.
type Halt struct {
	Message vocab.Message
	At      vocab.Span
}

// A Wait is a thread's wish to stop until something holds.
type Wait struct {
	At vocab.Span
	// For is a phrase that can follow "waits for".
	For   vocab.Message
	Until func() bool
	// Timeout, if set, is when it gives up.
	Timeout *time.Duration
	// Sleep, if not zero, is when it has waited enough.
	Sleep time.Duration
	// Quiet is set if the caller tells of the wait itself, or nobody should.
	Quiet bool
}

type waiting struct {
	Wait
	thread *Thread
	// wake is on the world's clock, and deadline on the stated one.
	wake, deadline time.Duration
	// polite is set if the thread could go on, and only lets others go first.
	polite, ready bool
}

// Wait lets other threads and the world go on. It reports whether the wait ended in time.
// Only the main thread is ever given a Halt.
func (s *Set) Wait(w Wait) (ready bool, halt *Halt) {
	if w.Until() {
		return true, nil
	}
	entry := &waiting{Wait: w, thread: s.Current, wake: Forever, deadline: Forever}
	if w.Sleep > 0 {
		entry.wake = s.World.Now() + min(w.Sleep, Longest)
	}
	if w.Timeout != nil {
		entry.deadline = s.stated + max(0, min(*w.Timeout, Longest))
	}
	block := func() bool {
		halt = s.block(entry)
		return entry.ready
	}
	if w.Quiet {
		block()
	} else {
		s.World.Block(w, block)
	}
	return entry.ready, halt
}

// Yield stops a thread that seems to spin, until another has done something or none can.
func (s *Set) Yield(at vocab.Span) *Halt {
	turns := s.turns
	spin := Wait{At: at, Until: func() bool { return s.turns != turns }}
	return s.block(&waiting{Wait: spin, thread: s.Current, wake: Forever, deadline: Forever, polite: true})
}

func (s *Set) block(w *waiting) *Halt {
	s.waiting = append(s.waiting, w)
	defer s.forget(w)
	defer s.save()()
	if w.thread == s.Main {
		return s.dispatch()
	}
	if !w.thread.pause(struct{}{}) {
		panic(closed{})
	}
	return nil
}

func (s *Set) forget(w *waiting) {
	s.waiting = slices.DeleteFunc(s.waiting, func(other *waiting) bool { return other == w })
}

// dispatch runs the other threads and the world, until it is the main thread's turn again.
func (s *Set) dispatch() *Halt {
	for {
		next := s.nextToWake()
		if next == nil {
			moved, halt := s.passTime()
			if halt != nil {
				return halt
			} else if moved {
				continue
			} else if next = s.first(func(w *waiting) bool { return w.polite }); next == nil {
				return s.halt("threads.deadlock")
			}
		}
		if !next.polite {
			s.turns++
		}
		if next.thread == s.Main {
			return nil
		}
		s.switchTo(next.thread)
	}
}

func (s *Set) switchTo(t *Thread) {
	defer s.save()()
	t.resume()
}

// nextToWake returns the thread that has waited longest among those that can go on. A timeout comes last.
func (s *Set) nextToWake() *waiting {
	now := s.World.Now()
	if w := s.first(func(w *waiting) bool { return now >= w.wake || w.Until() }); w != nil {
		w.ready = true
		return w
	}
	return s.first(func(w *waiting) bool { return s.stated >= w.deadline })
}

func (s *Set) first(test func(*waiting) bool) *waiting {
	if i := slices.IndexFunc(s.waiting, test); i >= 0 {
		return s.waiting[i]
	}
	return nil
}

// passTime lets the next thing happen, and reports false if nothing ever will.
//
// The time that jobs take is made up, so it must not decide that a real program times out. A timeout counts only
// the time that the program itself states: while its tasks sleep, or while no job runs.
func (s *Set) passTime() (moved bool, halt *Halt) {
	now, limit, deadline := s.World.Now(), Forever, Forever
	for _, w := range s.waiting {
		limit, deadline = min(limit, w.wake), min(deadline, w.deadline)
	}
	busy, counted := s.World.Busy(), Forever
	if deadline != Forever {
		if busy {
			counted = max(0, s.World.TasksSleepUntil()-now)
		}
		if left := deadline - s.stated; left <= counted {
			limit = min(limit, now+left)
		}
	}
	if !busy && limit == Forever {
		return false, nil
	}
	halt = s.World.Advance(limit)
	s.stated += min(s.World.Now()-now, counted)
	if s.idleWakes++; busy && s.World.Now() < limit {
		s.idleWakes = 0
	} else if halt == nil && s.idleWakes > maxIdleWakes {
		halt = s.halt("threads.endless")
	}
	return true, halt
}

// mostListed is how many waits a message names.
const mostListed = 4

// halt says who waits for what. Its place is that of the newest wait, which closed the circle or came round again.
func (s *Set) halt(key string) *Halt {
	halt, waits := &Halt{}, vocab.List{}
	for _, w := range s.waiting {
		if w.At.Line == 0 || w.For.Key == "" {
			continue
		}
		if halt.At = w.At; len(waits) < mostListed {
			waits = append(waits, vocab.Say("threads.waiter", vocab.Code(w.thread.Name), w.For, vocab.Line(w.At.Line)))
		}
	}
	halt.Message = vocab.Say(key, waits)
	return halt
}

// An emptyWorld has only a clock.
type emptyWorld struct{ now time.Duration }

func (w *emptyWorld) Now() time.Duration            { return w.now }
func (*emptyWorld) Busy() bool                      { return false }
func (*emptyWorld) TasksSleepUntil() time.Duration  { return 0 }
func (*emptyWorld) Run(_ *Thread, body func())      { body() }
func (*emptyWorld) Block(_ Wait, block func() bool) { block() }

func (w *emptyWorld) Advance(limit time.Duration) *Halt {
	w.now = limit
	return nil
}
