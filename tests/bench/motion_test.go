package bench

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/tools/workshop/browser"
)

// BenchmarkMotion steps through the first example in each picture, and times the frames while anything moves.
func BenchmarkMotion(b *testing.B) {
	for _, c := range []struct {
		picture string
		depth   trace.Depth
	}{{"Stages", trace.Lines}, {"Rows", trace.Tasks}, {"Machines", trace.Tasks}} {
		b.Run(c.picture, func(b *testing.B) {
			p := browser.Open(b, "#/playground", browser.Unwatched(), browser.Rested())
			p.Run(`document.querySelector('[data-do="picture"][data-arg="` + strings.ToLower(c.picture) + `"]').click()`)
			inPage[bool](p, `const depth = document.querySelector("[data-change=depth]");
				depth.value = %s;
				return depth.dispatchEvent(new Event("change", { bubbles: true }));`, fmt.Sprint(int(c.depth)))
			var frames []float64
			for b.Loop() {
				frames = append(frames, inPage[[]float64](p, framesOfNextMotion)...)
			}
			var total float64
			for _, frame := range frames {
				total += frame
			}
			b.ReportMetric(0, "ns/op")
			b.ReportMetric(1000*float64(len(frames))/total, "frames/s")
			b.ReportMetric(percentile(frames, 95), "ms-p95")
			b.ReportMetric(slices.Max(frames), "ms-worst")
		})
	}
}

// framesOfNextMotion steps on until a step moves something, and returns the length of each frame until that is at rest.
const framesOfNextMotion = `
	const moving = () => document.querySelector(".graph-flight");
	for (let steps = 0; !moving(); steps++) {
		if (steps > 2 * slider().max) throw new Error("nothing moves");
		if (slider().value === slider().max) enter(slider(), 0);
		else document.querySelector('[data-do="step"]').click();
		await settle();
	}
	const frames = [];
	for (let last = await new Promise(requestAnimationFrame); moving(); ) {
		const now = await new Promise(requestAnimationFrame);
		frames.push(now - last);
		last = now;
	}
	return frames;`
