package graph

import (
	"strings"
	"testing"

	"github.com/stagewalk/stagewalk/core/ui/internal/picture"
)

// thousandRDDs has no loop, so nothing in it folds.
func thousandRDDs(b *testing.B) run {
	return runProgram(b, "var a = sc.parallelize(Seq((1, 1)), 4)\n"+
		strings.Repeat("a = a.map(x => x).filter(x => true).map(x => x).flatMap(x => x).reduceByKey(_ + _)\n", 200)+"a.count()")
}

func BenchmarkDraw(b *testing.B) {
	r := thousandRDDs(b)
	say := english(r.History)
	for b.Loop() {
		picture.SVG(Draw(r.History, say, Options{}), Marks{})
	}
}

func BenchmarkMarks(b *testing.B) {
	jumpAround(b, func(p *Picture, state State) { p.Marks(state) })
}

func BenchmarkList(b *testing.B) {
	jumpAround(b, func(p *Picture, state State) { p.List(state.Step) })
}

func jumpAround(b *testing.B, show func(*Picture, State)) {
	r := thousandRDDs(b)
	p, step := r.draw(Options{}), 0
	p.List(end)
	for b.Loop() {
		step = (step + 7919) % r.Trace.Len()
		show(p, State{Trace: r.Trace, Step: step})
	}
}
