// Package threads runs the threads of a driver program, one at a time and always in the same order.
//
// A thread is a coroutine. It starts at once, and runs until it has to wait: for a job, another thread, a lock or
// the clock. Driver code takes no simulated time, so the cluster moves on only while every thread waits.
// That is one of the orders that a real run can take.
package threads

import (
	"iter"
	"slices"
	"time"

	"github.com/stagewalk/stagewalk/core/vocab"
)

// MaxRunning is the most threads that can have started and not ended.
const MaxRunning = 1_000

// A Thread is one line of execution. A pool's worker is started again for each batch of work, and keeps its Properties.
type Thread struct {
	Name       string
	Properties Properties
	Kind       Kind
	// StartedAt is the call that last started it.
	StartedAt vocab.Span

	resume func() (struct{}, bool)
	stop   func()
	pause  func(struct{}) bool
}

// A Kind says whether the end of the program waits for a thread.
type Kind int

const (
	Joined     Kind = iota // it always does
	Background             // a shell lets it finish, and an application does not
	Daemon                 // it never does
)

// A Set is the threads of one program. The one that made it is Main.
type Set struct {
	World   World
	Main    *Thread
	Current *Thread

	running []*Thread  // but for Main
	waiting []*waiting // in the order in which they began to wait
	keepers []func() (restore func())

	// stated is the time that timeouts count: see passTime.
	stated time.Duration
	// turns counts the waits that have ended for a reason, and idleWakes the times that only the clock has moved.
	turns, idleWakes int
}

// New returns a set with only its main thread, in a world where nothing else happens.
func New() *Set {
	main := &Thread{Name: "main"}
	return &Set{World: &emptyWorld{}, Main: main, Current: main}
}

// Keep registers state that belongs to the current thread. Save is called before other threads run,
// and what it returns once this one goes on.
func (s *Set) Keep(save func() (restore func())) { s.keepers = append(s.keepers, save) }

func (s *Set) save() (restore func()) {
	current, restores := s.Current, make([]func(), len(s.keepers))
	for i, save := range s.keepers {
		restores[i] = save()
	}
	return func() {
		s.Current = current
		for _, restore := range restores {
			restore()
		}
	}
}

// Running counts the threads of some kinds that have started and not ended. Main is not among them.
func (s *Set) Running(kinds ...Kind) (count int) {
	for _, t := range s.running {
		if slices.Contains(kinds, t.Kind) {
			count++
		}
	}
	return count
}

// Alone reports whether nothing can happen but what the current thread does.
func (s *Set) Alone() bool { return len(s.running) == 0 && !s.World.Busy() }

// closed is the panic that unwinds a thread that will never go on.
type closed struct{}

// Start runs body as t until it ends or first waits. It reports false if too many threads are running.
// A panic in body comes out of this call, or later out of a Wait of the main thread.
func (s *Set) Start(t *Thread, at vocab.Span, body func()) bool {
	if len(s.running) >= MaxRunning {
		return false
	}
	t.StartedAt, s.running = at, append(s.running, t)
	t.resume, t.stop = iter.Pull(func(pause func(struct{}) bool) {
		defer func() {
			s.running = slices.DeleteFunc(s.running, func(other *Thread) bool { return other == t })
			if thrown := recover(); thrown != nil && thrown != (closed{}) {
				panic(thrown)
			}
		}()
		t.pause, s.Current = pause, t
		s.World.Run(t, body)
	})
	defer s.save()()
	t.resume()
	return true
}

// Close unwinds the threads that have not ended, so that no goroutine is left. Main must call it.
func (s *Set) Close() {
	defer s.save()()
	for _, t := range slices.Clone(s.running) {
		t.stop()
	}
}
