// Command torture prints the results of what depends on Go's program counters and tables:
// stacks that grow, shrink and switch, the collector's view of frames, and panics of each kind.
package main

import (
	"errors"
	"fmt"
	"iter"
	"math"
	"reflect"
	"runtime"
	"runtime/debug"
	"slices"
	"strings"
	"sync"
	"syscall/js"
	"time"
)

type list struct {
	next  *list
	value int
}

func (l list) Value() int { return l.value }

// deep keeps pointers to the heap and to its own frame, across collections at a great depth.
func deep(n int, above *list) int {
	onHeap, onStack := escape(&list{value: n}), list{above, n}
	if n%500 == 0 {
		runtime.GC()
	}
	if n == 0 {
		return length(&onStack)
	}
	return deep(n-1, &onStack) + onHeap.value + onStack.value
}

var escaped *list

func escape(l *list) *list {
	escaped = l
	return l
}

func length(l *list) (n int) {
	for ; l != nil; l = l.next {
		n++
	}
	return n
}

func wideFrame(n int) int {
	var lists [300]*list
	for i := range lists {
		lists[i] = escape(&list{value: i + n})
	}
	if n > 0 {
		lists[0].value += wideFrame(n - 1)
	}
	runtime.GC()
	return lists[0].value + lists[299].value
}

// recovered returns what a panic leaves: the cause, and results that the collector must not have freed.
func recovered(fail func()) (cause any, kept *list) {
	defer func() {
		deep(600, nil)
		cause = recover()
		kept.value++
	}()
	kept = escape(&list{value: 41})
	escaped = nil
	fail()
	return "no panic", kept
}

func deferInLoop() (order string) {
	for i := range 3 {
		defer func() { order += fmt.Sprint(i, recover()) }()
	}
	defer func() { panic("second") }()
	panic("first")
}

func panics() {
	var none *list
	var zero int
	for _, fail := range []func(){
		func() { none.value = 1 },
		func() { escape(none).next.value = 1 },
		func() { _ = make([]int, 2)[zero+5] },
		func() { _ = "abc"[zero+2 : zero+1] },
		func() { _ = 1 / zero },
		func() { _ = any(zero).(string) },
		func() { map[int]int(nil)[1] = 1 },
		func() { panic(errors.New("thrown")) },
		func() { defer func() { func() { recover() }() }(); panic("too deep to recover") },
	} {
		cause, kept := recovered(fail)
		fmt.Println(cause, kept.value)
	}
	cause, _ := recovered(func() { reflect.ValueOf(none).Method(0).Call(nil) })
	fmt.Println(strings.Contains(fmt.Sprint(cause), "called using nil"), deferInLoop())
}

func goroutines() {
	var group sync.WaitGroup
	sums := make(chan int)
	for i := range 20 {
		group.Go(func() {
			defer func() { sums <- i }()
			time.Sleep(time.Millisecond)
			sums <- deep(50*i+1, nil)
			runtime.Goexit()
		})
	}
	go func() { group.Wait(); close(sums) }()
	total := 0
	for sum := range sums {
		total += sum
	}
	next, stop := iter.Pull(slices.Values([]string{"a", "b"}))
	defer stop()
	first, _ := next()
	fmt.Println(total, first)
}

func foreignCalls() {
	var double func(*list) int
	reflect.ValueOf(&double).Elem().Set(reflect.MakeFunc(reflect.TypeOf(double), func(in []reflect.Value) []reflect.Value {
		deep(1000, nil)
		return []reflect.Value{reflect.ValueOf(2 * in[0].Interface().(*list).value)}
	}))
	// The stack moves while JavaScript waits.
	callback := js.FuncOf(func(_ js.Value, args []js.Value) any { return deep(9000*args[0].Int(), nil) })
	fmt.Println(double(&list{value: 21}), js.ValueOf([]any{1, 2}).Call("map", callback).Call("join").String())
}

// churn rewires a list while the collector runs, for the write barrier.
func churn() {
	defer debug.SetGCPercent(debug.SetGCPercent(1))
	heads := map[int]*list{}
	for i := range 200_000 {
		heads[i%97] = &list{heads[i*7%97], i}
	}
	fmt.Println(length(heads[5]), heads[5].next.value)
}

func main() {
	fmt.Println(deep(5000, nil), wideFrame(5))
	panics()
	goroutines()
	foreignCalls()
	churn()
	for _, n := range []int64{math.MinInt64, -65, -1, 64, 1 << 31, 1<<32 + 5} {
		fmt.Println(n/-1, int32(n), uint8(n), uint32(n) == 0, float32(n)/3, int64(math.Sqrt(math.Abs(float64(n)))))
	}
	fmt.Println("done")
}
