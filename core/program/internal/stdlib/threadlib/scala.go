package threadlib

import (
	"slices"
	"strings"
	"time"

	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/threads"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// scalaPackages are those whose names need no telling apart, so a path is looked up without them.
var scalaPackages = []string{"_root_.", "scala.", "java.lang.", "java.util.", "collection.parallel.", "concurrent.", "duration.", "locks.", "forkjoin."}

var scalaFunctions = functions{
	"Thread": constructThread(false), "Thread.currentThread": currentThread,
	"Thread.sleep": func(l *Library, c *Call) Value { return l.sleep(c.Span, lengthOf(first(c), time.Millisecond)) },

	"Future": startFuture, "Future.apply": startFuture, "Future.sequence": sequence, "Future.traverse": traverse,
	"Future.firstCompletedOf": firstCompleted,
	"Future.successful":       func(l *Library, c *Call) Value { return l.completed(outcome{result: first(c)}) },
	"Future.failed":           func(l *Library, c *Call) Value { return l.completed(outcome{thrown: first(c)}) },
	"Future.unit":             func(l *Library, _ *Call) Value { return l.completed(outcome{result: None{}}) },
	"Future.never":            func(l *Library, _ *Call) Value { return l.newFuture(scalaFuture) },
	"Promise":                 func(l *Library, _ *Call) Value { return &promise{l.object("Promise"), l.newFuture(scalaFuture)} },
	"Await.ready":             awaitReady, "Await.result": awaitResult, "blocking": runBlocking, "Duration": newDuration,

	"ExecutionContext.global": globalContext, "ExecutionContext.Implicits.global": globalContext,
	"ExecutionContext.fromExecutor": sameExecutor, "ExecutionContext.fromExecutorService": sameExecutor, "ForkJoinTaskSupport": sameExecutor,
	"Executors.newFixedThreadPool": newFixedPool, "Executors.newSingleThreadExecutor": newFixedPool,
	"Executors.newCachedThreadPool": func(l *Library, _ *Call) Value { return l.newJavaPool(unbounded) },
	"Executors.newWorkStealingPool": newForkJoinPool, "ForkJoinPool": newForkJoinPool,

	"CountDownLatch": newLatch("CountDownLatch"), "Semaphore": newSemaphore, "ReentrantLock": newLock("ReentrantLock", true),
	"LinkedBlockingQueue": newQueue, "ArrayBlockingQueue": newQueue, "ConcurrentLinkedQueue": newQueue,
	"CyclicBarrier": unmodelled, "Phaser": unmodelled,
}

func (l *Library) scalaGlobal(path string) Value {
	name := path
	for _, prefix := range scalaPackages {
		name = strings.TrimPrefix(name, prefix)
	}
	if unit, ok := unitNamed(strings.TrimPrefix(name, "TimeUnit.")); ok && unit.constant() == strings.TrimPrefix(name, "TimeUnit.") {
		return unit
	}
	switch name {
	case "Await", "ExecutionContext", "Executors", "TimeUnit": // so that a wildcard import finds them
		return &Unknown{Library: path}
	case "Duration.Inf":
		return &Unknown{}
	}
	run := scalaFunctions[name]
	if run == nil {
		return nil
	}
	f := l.function(path, run)
	f.ByName = slices.Contains([]string{"Future", "Future.apply", "blocking"}, name)
	f.TakesImplicits = strings.HasPrefix(name, "Future") && name != "Future.traverse"
	f.NeedsArguments = !strings.Contains(name, ".") // a class is also the object that holds its static methods
	return f
}

// ScalaMember finds what implicit conversions and the JVM add to other values: durations and signals. It returns nil for any other name.
func (l *Library) ScalaMember(c *Call) Value {
	if c.Name == "wait" || c.Name == "notify" || c.Name == "notifyAll" {
		return l.function("", unmodelled)
	}
	return l.timeMember(c)
}

func globalContext(l *Library, _ *Call) Value {
	if l.InTask() {
		return l.newJavaPool(unbounded)
	} else if l.global == nil {
		l.global = l.newForkJoinPool(l.byCores(0, unbounded))
		l.global.prefix = "scala-execution-context-global-"
		l.poolsMade-- // it takes no number
	}
	return l.global
}

// context returns the ExecutionContext that a call is given, by hand or by the compiler.
func (l *Library) context(c *Call) *pool {
	candidates := l.ImplicitContexts(c.Span)
	if len(c.Implicits) > 0 {
		candidates = []Value{c.Implicits[len(c.Implicits)-1].Value}
	}
	for _, candidate := range candidates {
		if p, ok := candidate.(*pool); ok && p.ofTask == l.InTask() {
			return p
		}
	}
	return globalContext(l, c).(*pool)
}

func sameExecutor(_ *Library, c *Call) Value { return first(c) }

func (l *Library) newJavaPool(size int) *pool {
	return l.newPool("ExecutionContext", executorServiceMethods, fixedSize(size))
}

// poolSize reads the number of threads that a call asks for.
func poolSize(c *Call) int {
	if len(c.Args) == 0 || strings.HasSuffix(c.Name, "SingleThreadExecutor") {
		return 1
	}
	size := c.Count(c.Args[0], usualCores)
	if size < 1 {
		c.Throw(c.Span, "IllegalArgumentException", "")
	}
	return size
}

func newFixedPool(l *Library, c *Call) Value {
	p := l.newJavaPool(poolSize(c))
	p.fillsUp = true
	return p
}

func (l *Library) newForkJoinPool(size func(vocab.Span, int) int) *pool {
	p := l.newPool("ExecutionContext", executorServiceMethods, size)
	p.kind, p.elastic = threads.Background, true
	return p
}

func newForkJoinPool(l *Library, c *Call) Value {
	if len(c.Args) == 0 {
		return l.newForkJoinPool(l.byCores(0, unbounded))
	}
	return l.newForkJoinPool(fixedSize(poolSize(c)))
}

var executorServiceMethods = methods[*pool]{
	"execute": func(p *pool, c *Call) Value {
		p.execute(c.Span, work{run: func() { p.lib.runnable(c.Span, first(c))() }})
		return None{}
	},
	"submit":   func(p *pool, c *Call) Value { return p.submit(c.Span, javaFuture, p.lib.runnable(c.Span, first(c))) },
	"shutdown": shutDown, "shutdownNow": terminate,
	"awaitTermination": func(p *pool, c *Call) Value { return Bool(p.awaitTermination(c.Span, p.lib.timeoutAt(c, 0))) },
	"isShutdown":       func(p *pool, _ *Call) Value { return Bool(p.shut) },
	"isTerminated":     func(p *pool, _ *Call) Value { return Bool(p.isTerminated()) },
	"invokeAll": func(p *pool, c *Call) Value {
		var futures []*future
		for _, task := range p.lib.spread(c, first(c), nil) {
			futures = append(futures, p.submit(c.Span, javaFuture, p.lib.runnable(c.Span, task.Value)))
		}
		for _, f := range futures {
			f.await(c.Span, nil)
		}
		return &value.Seq{Class: "java.ArrayList", Kind: value.Buffer, Items: asValues(futures)}
	},
}

var javaFutureMethods = methods[*future]{
	"isDone": isDone, "isCancelled": isCancelled,
	"cancel": func(f *future, _ *Call) Value { return Bool(f.cancel()) },
	"get": func(f *future, c *Call) Value {
		if f.awaitCall(c); f.thrown != nil && !f.cancelled {
			text := c.Language().Text(c.Span, f.thrown)
			c.Raise(c.Span, &value.Exception{Class: "ExecutionException", Args: []Value{text}, Cause: f.thrown})
		}
		return f.value(c.Span)
	},
}
