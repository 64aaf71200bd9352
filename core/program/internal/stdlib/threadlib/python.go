package threadlib

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/threads"
	"github.com/stagewalk/stagewalk/core/vocab"
)

var pythonFunctions = functions{
	"time.sleep": func(l *Library, c *Call) Value { return l.sleep(c.Span, lengthOf(first(c), time.Second)) },

	"threading.Thread": constructThread(false), "threading.Timer": newTimer, "threading.current_thread": currentThread,
	"threading.Thread.__init__": initialiseBase, "pyspark.InheritableThread.__init__": initialiseBase,
	"threading.Lock": newLock("lock", false), "threading.RLock": newLock("RLock", true),
	"threading.Semaphore": newSemaphore, "threading.BoundedSemaphore": newSemaphore, "threading.Event": newLatch("Event"),
	"threading.Condition": unmodelled, "threading.Barrier": unmodelled,
	"queue.Queue": newQueue, "queue.SimpleQueue": newQueue,

	"pyspark.InheritableThread": constructThread(true), "pyspark.inheritable_thread_target": inheritableTarget,

	"concurrent.futures.ThreadPoolExecutor": newThreadPoolExecutor,
	"concurrent.futures.as_completed":       asCompleted, "concurrent.futures.wait": waitForFutures,
	"multiprocessing.pool.ThreadPool": newThreadPool, "multiprocessing.dummy.Pool": newThreadPool,
}

func (l *Library) pythonGlobal(path string) Value {
	switch name := strings.TrimPrefix(path, "concurrent.futures."); name {
	case "FIRST_COMPLETED", "FIRST_EXCEPTION", "ALL_COMPLETED":
		return Str(name)
	}
	if f := pythonFunctions[strings.NewReplacer("pyspark.util.", "pyspark.", "futures.thread.", "futures.").Replace(path)]; f != nil {
		return l.function(path, f)
	}
	return nil
}

// initialiseBase is `Thread.__init__(self)`.
func initialiseBase(_ *Library, c *Call) Value {
	if self, ok := first(c).(*value.Instance); ok {
		if t, ok := self.Base.(*thread); ok {
			c.Args = c.Args[1:]
			return t.initialise(c)
		}
	}
	return None{}
}

// newPythonPool reads the size, and the initialiser that stands with its arguments at a position.
func (l *Library) newPythonPool(c *Call, class string, table methods[*pool], sizeName string, initialiserAt int) *pool {
	p := l.newPool(class, table, nil)
	if arg, given := c.Arg(0, sizeName); given && arg.Value != (None{}) {
		size := c.Count(arg, usualCores)
		if size < 1 && class == "ThreadPool" {
			l.Throw(c.Span, "ValueError", "Number of processes must be at least 1")
		} else if size < 1 {
			l.Throw(c.Span, "ValueError", "max_workers must be greater than 0")
		}
		p.size = fixedSize(size)
	}
	if f := c.Value(initialiserAt, "initializer"); f != nil && f != (None{}) {
		p.initialise = func() { l.invoke(c, f, l.spread(c, c.Value(initialiserAt+1, "initargs"), nil)) }
	}
	return p
}

func newThreadPoolExecutor(l *Library, c *Call) Value {
	const extraWorkers, mostWorkers = 4, 32
	p := l.newPythonPool(c, "ThreadPoolExecutor", executorMethods, "max_workers", 2)
	if p.size == nil {
		p.size = l.byCores(extraWorkers, mostWorkers)
	}
	prefix, _ := c.Value(1, "thread_name_prefix").(Str)
	p.prefix, p.firstNumber = cmp.Or(value.Shorten(string(prefix)), fmt.Sprint("ThreadPoolExecutor-", l.poolsMade-1))+"_", 0
	p.named = prefix != "" || l.poolsMade == 1
	return p
}

var executorMethods = methods[*pool]{
	"submit": func(p *pool, c *Call) Value {
		return p.submit(c.Span, pythonFuture, func() Value { return p.lib.invoke(c, first(c), c.Args[min(1, len(c.Args)):]) })
	},
	"map": func(p *pool, c *Call) Value {
		rows := p.lib.Apply(c.Span, p.lib.shared.Global("zip"), c.Positional()[min(1, len(c.Positional())):]...)
		return p.lib.resultsOf(c, p.submitEach(c, first(c), rows, true), p.lib.timeoutAt(c, -1))
	},
	"shutdown": func(p *pool, c *Call) Value {
		if p.shut = true; c.Value(-1, "cancel_futures") == Bool(true) {
			p.drop()
		}
		if c.Value(0, "wait") != Bool(false) {
			p.awaitTermination(c.Span, nil)
		}
		return None{}
	},
}

// submitEach submits a call of f for each item, which holds the arguments if starred is set.
func (p *pool) submitEach(c *Call, f, items Value, starred bool) (futures []*future) {
	p.lib.Each(c.Span, items, func(item Value) {
		p.lib.use()
		args := []value.Arg{{Value: item, Span: c.Span}}
		if starred {
			args = p.lib.spread(c, item, nil)
		}
		futures = append(futures, p.submit(c.Span, pythonFuture, func() Value { return p.lib.invoke(c, f, args) }))
	})
	return futures
}

// resultsOf is an iterator over the results of some futures, in their order.
func (l *Library) resultsOf(c *Call, futures []*future, timeout *time.Duration) Value {
	return l.Iterator("generator", func(yield func(Value)) {
		for _, f := range futures {
			if l.use(); !f.await(c.Span, timeout) {
				l.Throw(c.Span, "TimeoutError", "")
			}
			yield(f.value(c.Span))
		}
	})
}

// inOrderOfCompletion is an iterator over what some futures give, as each completes.
func (l *Library) inOrderOfCompletion(c *Call, futures []*future, timeout *time.Duration, give func(*future) Value) Value {
	var completed []*future
	for _, f := range futures {
		f.whenDone(func() { completed = append(completed, f) })
	}
	return l.Iterator("generator", func(yield func(Value)) {
		for i := range futures {
			if l.use(); !l.wait(c.Span, vocab.Say("threads.for.future"), timeout, func() bool { return i < len(completed) }) {
				l.Throw(c.Span, "TimeoutError", fmt.Sprintf("%d (of %d) futures unfinished", len(futures)-i, len(futures)))
			}
			yield(give(completed[i]))
		}
	})
}

func asCompleted(l *Library, c *Call) Value {
	l.use()
	futures, ok := l.futuresIn(cmp.Or[Value](c.Value(0, "fs"), &Unknown{}))
	if !ok {
		return l.Opaque(c)
	}
	return l.inOrderOfCompletion(c, futures, l.timeoutAt(c, 1), func(f *future) Value { return f })
}

// waitForFutures gives lists where Python gives sets, whose order is left to chance.
func waitForFutures(l *Library, c *Call) Value {
	l.use()
	futures, ok := l.futuresIn(cmp.Or[Value](c.Value(0, "fs"), &Unknown{}))
	if !ok {
		return l.Opaque(c)
	}
	when := c.Value(2, "return_when")
	isPending := func(f *future) bool { return !f.done }
	suffices := func(f *future) bool {
		return f.done && when == Str("FIRST_COMPLETED") || f.thrown != nil && when == Str("FIRST_EXCEPTION")
	}
	l.wait(c.Span, vocab.Say("threads.for.future"), l.timeoutAt(c, 1), func() bool {
		return !slices.ContainsFunc(futures, isPending) || slices.ContainsFunc(futures, suffices)
	})
	done := slices.DeleteFunc(slices.Clone(futures), isPending)
	pending := slices.DeleteFunc(futures, func(f *future) bool { return f.done })
	pair := l.Apply(c.Span, l.Imported("collections.namedtuple"), Str("DoneAndNotDoneFutures"), Str("done not_done"))
	return l.Apply(c.Span, pair, l.shared.Make(value.List, asValues(done)), l.shared.Make(value.List, asValues(pending)))
}

var pythonFutureMethods = methods[*future]{
	"result": getResult, "done": isDone, "cancelled": isCancelled,
	"running": func(f *future, _ *Call) Value { return Bool(f.begun && !f.done) },
	"cancel":  func(f *future, _ *Call) Value { return Bool(!f.begun && f.cancel()) },
	"exception": func(f *future, c *Call) Value {
		if f.awaitCall(c); f.cancelled {
			return f.value(c.Span)
		}
		return cmp.Or[Value](f.thrown, None{})
	},
	"add_done_callback": func(f *future, c *Call) Value {
		f.whenDone(func() { f.lib.Outermost(func() { f.lib.Apply(c.Span, first(c), f) }) })
		return None{}
	},
}

// newThreadPool is the pool of multiprocessing, whose workers are daemons.
func newThreadPool(l *Library, c *Call) Value {
	p := l.newPythonPool(c, "ThreadPool", threadPoolMethods, "processes", 1)
	if p.size == nil {
		p.size = l.byCores(0, unbounded)
	}
	p.prefix, p.kind = fmt.Sprintf("ThreadPool-%d-worker-", l.poolsMade), threads.Daemon
	return p
}

func function(c *Call) Value { return cmp.Or[Value](c.Value(0, "func"), &Unknown{}) }
func iterable(c *Call) Value { return cmp.Or[Value](c.Value(1, "iterable"), &Unknown{}) }

// mapAsync cuts the items into chunks, about four for each worker. Those of one chunk run one after another.
func (p *pool) mapAsync(c *Call, starred bool) *future {
	const chunksPerWorker = 4
	l := p.lib
	var calls [][]value.Arg
	for _, arg := range l.spread(c, iterable(c), nil) {
		if calls = append(calls, []value.Arg{arg}); starred {
			calls[len(calls)-1] = l.spread(c, arg.Value, nil)
		}
	}
	chunks := chunksPerWorker * p.size(c.Span, max(len(calls), 1))
	results := make([]Value, len(calls))
	var parts []*future
	for chunk := range slices.Chunk(indexes(len(calls)), max(1, count(c, 2, "chunksize", (len(calls)+chunks-1)/chunks))) {
		parts = append(parts, p.submit(c.Span, asyncResult, func() Value {
			for _, i := range chunk {
				results[i] = l.invoke(c, function(c), calls[i])
			}
			return None{}
		}))
	}
	return l.all(asyncResult, parts, func([]Value) Value { return l.shared.Make(value.List, results) }).withCallbacks(c)
}

func indexes(n int) []int {
	all := make([]int, n)
	for i := range all {
		all[i] = i
	}
	return all
}

func (p *pool) applyAsync(c *Call) *future {
	args := p.lib.spread(c, c.Value(1, "args"), c.Value(2, "kwds"))
	return p.submit(c.Span, asyncResult, func() Value { return p.lib.invoke(c, function(c), args) }).withCallbacks(c)
}

func (f *future) withCallbacks(c *Call) *future {
	f.whenDone(func() {
		callback, given := c.Value(3, "callback"), f.result
		if f.thrown != nil {
			callback, given = c.Value(4, "error_callback"), f.thrown
		}
		if callback != nil && callback != (None{}) && !f.cancelled {
			f.lib.Outermost(func() { f.lib.Apply(c.Span, callback, given) })
		}
	})
	return f
}

func (f *future) get(at vocab.Span) Value {
	f.await(at, nil)
	return f.value(at)
}

var threadPoolMethods = methods[*pool]{
	"map":           func(p *pool, c *Call) Value { return p.mapAsync(c, false).get(c.Span) },
	"starmap":       func(p *pool, c *Call) Value { return p.mapAsync(c, true).get(c.Span) },
	"apply":         func(p *pool, c *Call) Value { return p.applyAsync(c).get(c.Span) },
	"map_async":     func(p *pool, c *Call) Value { return p.mapAsync(c, false) },
	"starmap_async": func(p *pool, c *Call) Value { return p.mapAsync(c, true) },
	"apply_async":   func(p *pool, c *Call) Value { return p.applyAsync(c) },
	"imap": func(p *pool, c *Call) Value {
		return p.lib.resultsOf(c, p.submitEach(c, function(c), iterable(c), false), nil)
	},
	"imap_unordered": func(p *pool, c *Call) Value {
		futures := p.submitEach(c, function(c), iterable(c), false)
		return p.lib.inOrderOfCompletion(c, futures, nil, func(f *future) Value { return f.value(c.Span) })
	},
	"close": shutDown, "terminate": terminate,
	"join": func(p *pool, c *Call) Value {
		if !p.shut {
			c.Throw(c.Span, "ValueError", "Pool is still running")
		}
		p.awaitTermination(c.Span, nil)
		return None{}
	},
}

var asyncResultMethods = methods[*future]{
	"get": getResult, "ready": isDone,
	"wait":       func(f *future, c *Call) Value { f.await(c.Span, f.lib.timeoutAt(c, 0)); return None{} },
	"successful": func(f *future, _ *Call) Value { return Bool(f.done && f.thrown == nil) },
}
