package bench

import (
	"testing"

	"github.com/stagewalk/stagewalk/tools/workshop/browser"
)

// BenchmarkFirstVisit opens the site on loopback with an empty cache. It reports
// the medians of the browser's own times, from the start of the navigation.
func BenchmarkFirstVisit(b *testing.B) {
	visit(b) // Builds and compresses the site, and starts the browser.
	b.Run("window=open", func(b *testing.B) { benchmarkVisit(b, browser.Rested()) })
	b.Run("window=opening", func(b *testing.B) { benchmarkVisit(b) })
}

func benchmarkVisit(b *testing.B, options ...browser.Option) {
	var painted, ready []float64
	for b.Loop() {
		times := visit(b, options...)
		painted, ready = append(painted, times[0]), append(ready, times[1])
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(percentile(painted, 50), "ms-to-text")
	b.ReportMetric(percentile(ready, 50), "ms-to-ready")
}

func visit(b *testing.B, options ...browser.Option) []float64 {
	p := browser.Open(b, "", append(options, browser.Unwatched())...)
	defer p.Close()
	p.Wait(`performance.getEntriesByName("first-contentful-paint").length`)
	return browser.Eval[[]float64](p, `["first-contentful-paint", "stagewalk-ready"].map((name) => performance.getEntriesByName(name)[0].startTime)`)
}
