package bench

import (
	"encoding/json"
	"fmt"
	"math"
	"slices"
	"testing"

	"github.com/stagewalk/stagewalk/tools/workshop/browser"
)

// timing is JavaScript that times something up to the end of the layout that it causes.
// The page draws in a microtask, and an edit goes in through the textarea that holds the text.
const timing = `
	const slider = () => document.querySelector("#scrubber input");
	const settle = async () => { await null; await null; document.body.getBoundingClientRect(); };
	const time = async (act) => {
		await new Promise((resolve) => requestAnimationFrame(() => setTimeout(resolve)));
		const start = performance.now();
		await act();
		await settle();
		return performance.now() - start;
	};
	const enter = (field, value) => { field.value = value; field.dispatchEvent(new Event("input", { bubbles: true })); };
	const edit = async (text) => {
		const steps = slider().max;
		enter(document.querySelector("#program"), text);
		while (await settle(), slider().max === steps) await new Promise((resolve) => setTimeout(resolve));
	};`

// keepMemory lets a benchmark read the size of the Go program's memory.
const keepMemory = `{
	const instantiate = WebAssembly.instantiateStreaming;
	WebAssembly.instantiateStreaming = async (...args) => {
		const made = await instantiate(...args);
		globalThis.goMemory = made.instance.exports.mem;
		return made;
	};
}`

func inPage[R any](p *browser.Page, body string, args ...any) R {
	for i, arg := range args {
		encoded, _ := json.Marshal(arg)
		args[i] = string(encoded)
	}
	return browser.Eval[R](p, "(async () => {"+timing+fmt.Sprintf(body, args...)+"})()")
}

func percentile(times []float64, percent int) float64 {
	return slices.Sorted(slices.Values(times))[(len(times)-1)*percent/100]
}

// BenchmarkEdit changes the partitions of the textbook graph.
func BenchmarkEdit(b *testing.B) {
	p := browser.Open(b, "#/playground", browser.Unwatched(), browser.Rested())
	var times []float64
	for b.Loop() {
		times = append(times, inPage[float64](p, `return time(() => edit(%s))`, fmt.Sprintf(`
			val b = sc.parallelize(Seq((1, 1)), %d).groupByKey(3)
			val d = sc.parallelize(Seq(1, 2), 2).map(n => (n, n))
			b.join(d.union(sc.parallelize(Seq((2, 2)), 2))).collect()`, 2+len(times)%3)))
	}
	reportEdits(b, times)
}

// BenchmarkEditToOutput changes a number in a lesson-sized word count, and waits for what the program then prints.
func BenchmarkEditToOutput(b *testing.B) {
	for _, program := range []struct{ language, text string }{
		{"scala", `val words = sc.textFile("breakfast.txt", 3).flatMap(_.split(" "))
val counts = words.map(word => (word, %d)).reduceByKey(_ + _, 2)
counts.sortBy(-_._2).collect().foreach { case (word, n) => println(s"$word: $n.") }`},
		{"python", `words = sc.textFile("breakfast.txt", 3).flatMap(str.split)
counts = words.map(lambda word: (word, %d)).reduceByKey(lambda a, b: a + b, 2)
for word, n in counts.sortBy(lambda pair: -pair[1]).collect(): print(f"{word}: {n}.")`},
	} {
		b.Run(program.language, func(b *testing.B) {
			const teas = 6 // in the first example's file
			p := browser.Open(b, "#/playground", browser.Unwatched(), browser.Rested())
			var times []float64
			for b.Loop() {
				weight := len(times) + 1
				times = append(times, timeToOutput(p, fmt.Sprintf(program.text, weight), fmt.Sprintf("tea: %d.", teas*weight)))
			}
			reportEdits(b, times)
		})
	}
}

// timeToOutput replaces the program, and waits until its output holds some text.
func timeToOutput(p *browser.Page, program, printed string) float64 {
	return inPage[float64](p, `return time(async () => {
		enter(document.querySelector("#program"), %s);
		while (await settle(), !document.querySelector("#printed")?.textContent.includes(%s)) await new Promise((resolve) => setTimeout(resolve));
	})`, program, printed)
}

func reportEdits(b *testing.B, times []float64) {
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(percentile(times, 50), "ms-median")
	b.ReportMetric(percentile(times, 95), "ms-p95")
}

// Like the long chain, these make about 1,000 RDDs and take about 1,000,000 steps.
const (
	manyStages = `
		val links = sc.parallelize(Seq((1, 1)), 216).groupByKey().cache()
		var ranks = links.mapValues(_ => 1.0)
		for (i <- 1 to 143) ranks = links.join(ranks).values.flatMap(_ => Seq((1, 1.0))).reduceByKey(_ + _).mapValues(_ * 0.85)
		ranks.count()`
	manyJobs = `
		var r = sc.parallelize(Seq((1, 1)), 118)
		for (i <- 1 to 100) {
			for (j <- 1 to 9) r = r.map(x => x)
			r = r.reduceByKey(_ + _)
			r.count()
		}`
)

// BenchmarkStepping records a trace in the page, then steps, steps back and jumps in it.
func BenchmarkStepping(b *testing.B) {
	for _, trace := range []struct{ name, program string }{
		{"small", chainProgram(8, 3, "map(x => x)")},
		{"chain", chainProgram(1000, 250, "map(x => x)")},
		{"stages", manyStages},
		{"jobs", manyJobs},
	} {
		b.Run(trace.name, func(b *testing.B) {
			p := browser.Open(b, "#/playground", browser.Unwatched(), browser.Rested(), browser.BeforeLoad(keepMemory))
			p.Choose("css:[data-change=depth]", "0") // every line, with the debugger's panes
			recording := inPage[[]float64](p, `
				let last = performance.now(), longestPause = 0;
				const ticker = setInterval(() => { longestPause = Math.max(longestPause, performance.now() - last); last = performance.now(); });
				const took = await time(() => edit(%s));
				clearInterval(ticker);
				return [took, longestPause, goMemory.buffer.byteLength / 1e6, Number(slider().max)];`,
				trace.program)
			var steps, jumps []float64
			for b.Loop() {
				_, place := math.Modf(float64(len(jumps)+1) * math.Phi) // spreads evenly, and never repeats
				times := inPage[[]float64](p, `
					const click = (action) => time(() => document.querySelector("[data-do=" + action + "]").click());
					return [await time(() => enter(slider(), %v)), await click("step"), await click("back")];`,
					int(place*recording[3]))
				jumps, steps = append(jumps, times[0]), append(steps, times[1:]...)
			}
			b.ReportMetric(0, "ns/op")
			for i, unit := range []string{"ms-to-record", "ms-longest-pause", "MB", "steps"} {
				b.ReportMetric(recording[i], unit)
			}
			b.ReportMetric(percentile(steps, 95), "ms-step-p95")
			b.ReportMetric(percentile(jumps, 95), "ms-jump-p95")
		})
	}
}
