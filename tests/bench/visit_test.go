package bench

import (
	"slices"
	"testing"

	"github.com/stagewalk/stagewalk/tools/browser"
)

// BenchmarkFirstVisit opens the site on loopback with an empty cache. It reports
// the medians of the browser's own times, from the start of the navigation.
func BenchmarkFirstVisit(b *testing.B) {
	visit(b) // Builds and compresses the site, and starts the browser.
	var painted, ready []float64
	for b.Loop() {
		times := visit(b)
		painted, ready = append(painted, times[0]), append(ready, times[1])
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(slices.Sorted(slices.Values(painted))[len(painted)/2], "ms-to-text")
	b.ReportMetric(slices.Sorted(slices.Values(ready))[len(ready)/2], "ms-to-ready")
}

func visit(b *testing.B) []float64 {
	p := browser.Open(b, "", browser.Unwatched())
	defer p.Close()
	p.Wait(`performance.getEntriesByName("first-contentful-paint").length`)
	return browser.Eval[[]float64](p, `["first-contentful-paint", "stagewalk-ready"].map((name) => performance.getEntriesByName(name)[0].startTime)`)
}
