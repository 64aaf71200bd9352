package threadlib

import (
	"fmt"
	"math"
	"time"

	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/threads"
	"github.com/stagewalk/stagewalk/core/vocab"
)

const (
	// leastCores is what any driver's machine is taken to have, and usualCores what is assumed when more would matter.
	leastCores, usualCores = 2, 8
	unbounded              = math.MaxInt32
)

// A pool runs work on a bounded number of threads, in the order in which it came.
type pool struct {
	object
	methods methods[*pool]
	// size gives the most workers that may be busy. It is asked only with a count that it has to decide on.
	size func(at vocab.Span, wanted int) int
	// prefix and firstNumber make the workers' names, and named is as a thread's.
	prefix      string
	firstNumber int
	named       bool
	kind        threads.Kind
	// fillsUp makes a new worker for each piece of work until the pool is full, even if one is idle.
	fillsUp bool
	// elastic adds a worker for each that blocks, as a ForkJoinPool does.
	elastic bool
	// initialise is what each worker does first.
	initialise func()

	queue         []work
	idle          []*thread
	workers, busy int
	shut          bool
}

// A work is something to run, and the future for its result if there is one.
type work struct {
	run    func()
	future *future
}

func (p *pool) Member(c *Call) Value { return find(&p.object, p, c, p.methods) }

func fixedSize(size int) func(vocab.Span, int) int {
	return func(vocab.Span, int) int { return size }
}

// byCores is the size of a pool that follows the cores of the driver's machine.
func (l *Library) byCores(extra, most int) func(vocab.Span, int) int {
	return func(at vocab.Span, wanted int) int {
		if wanted <= leastCores+extra || l.InTask() {
			return wanted
		}
		question := value.Question{
			Topic: "cores", Subject: "driver", Message: vocab.Say("threads.assume.cores"), Default: Int(usualCores), Min: leastCores, OnlyGraph: true,
		}
		return min(int(l.Assume(at, question).(Int))+extra, most)
	}
}

func (l *Library) newPool(class string, table methods[*pool], size func(vocab.Span, int) int) *pool {
	l.poolsMade++
	return &pool{object: l.object(class), methods: table, size: size, prefix: fmt.Sprintf("pool-%d-thread-", l.poolsMade), firstNumber: 1}
}

// execute queues work, which starts at once if a worker is free.
func (p *pool) execute(at vocab.Span, w work) {
	switch {
	case !p.shut:
	case !p.lib.python:
		p.lib.Raise(at, &value.Exception{Class: "RejectedExecutionException", Args: []Value{&Unknown{}}})
	case p.class == "ThreadPool":
		p.lib.Throw(at, "ValueError", "Pool not running")
	default:
		p.lib.Throw(at, "RuntimeError", "cannot schedule new futures after shutdown")
	}
	p.queue = append(p.queue, w)
	p.addWorker(at)
}

func (p *pool) addWorker(at vocab.Span) {
	size := p.size(at, p.busy+1)
	if len(p.queue) == 0 || p.busy >= size {
		return
	}
	var worker *thread
	fresh := len(p.idle) == 0 || p.fillsUp && p.workers < size
	if fresh {
		worker = p.lib.newThread()
		worker.Name, worker.named, worker.Kind, worker.pool = fmt.Sprint(p.prefix, p.firstNumber+p.workers), p.named, p.kind, p
		p.workers++
	} else {
		worker, p.idle = p.idle[0], p.idle[1:]
	}
	p.busy++
	p.lib.run(worker, at, func() {
		if fresh && p.initialise != nil {
			p.lib.Outermost(p.initialise)
		}
		for len(p.queue) > 0 {
			next := p.queue[0]
			p.queue = p.queue[1:]
			p.lib.Outermost(next.run)
		}
		p.busy, p.idle = p.busy-1, append(p.idle, worker)
	})
}

// submit is execute with a future of a class for what code returns or throws.
func (p *pool) submit(at vocab.Span, class futureClass, code func() Value) *future {
	f := p.lib.newFuture(class)
	p.execute(at, work{func() { f.compute(code) }, f})
	return f
}

// blocking runs code that may wait for long, with another worker in its place if the current one's pool allows that.
func (l *Library) blocking(at vocab.Span, code func()) {
	p := l.current().pool
	if p == nil || !p.elastic || l.InTask() {
		code()
		return
	}
	l.use()
	p.busy--
	defer func() { p.busy++ }()
	p.addWorker(at)
	code()
}

// drop cancels the work that has not begun.
func (p *pool) drop() {
	dropped := p.queue
	p.queue = nil
	for _, w := range dropped {
		if w.future != nil {
			w.future.cancel()
		}
	}
}

func (p *pool) isTerminated() bool { return p.shut && p.busy == 0 }

func (p *pool) awaitTermination(at vocab.Span, timeout *time.Duration) bool {
	return p.lib.wait(at, vocab.Say("threads.for.pool"), timeout, p.isTerminated)
}

func (*pool) Enter(vocab.Span) {}

// Exit waits for an executor's work. A ThreadPool of multiprocessing drops what has not begun instead.
func (p *pool) Exit(at vocab.Span) {
	p.lib.use()
	if p.shut = true; p.class == "ThreadPool" {
		p.drop()
	} else {
		p.awaitTermination(at, nil)
	}
}

func shutDown(p *pool, _ *Call) Value { p.shut = true; return None{} }

func terminate(p *pool, _ *Call) Value {
	p.shut = true
	p.drop()
	return &Unknown{}
}
