package bench

import (
	"testing"

	"github.com/stagewalk/stagewalk/tools/stagewalk/precompress"
	"github.com/stagewalk/stagewalk/tools/stagewalk/serve"
	"github.com/stagewalk/stagewalk/tools/workshop/browser"
)

// BenchmarkFirstVisit opens the compressed site on loopback with an empty cache. It reports the medians of the
// browser's own times, from the start of the navigation, and what was sent until the page was ready.
func BenchmarkFirstVisit(b *testing.B) {
	site, err := precompress.Site(browser.Site(b))
	if err != nil {
		b.Fatal(err)
	}
	host := browser.Host(serve.Handler(site))
	visit(b, host) // Starts the browser.
	var texts, readies []float64
	var last timeline
	for b.Loop() {
		last = visit(b, host)
		texts, readies = append(texts, last.Text), append(readies, last.Ready)
	}
	b.ReportMetric(0, "ns/op")
	b.ReportMetric(percentile(texts, 50), "ms-to-text")
	b.ReportMetric(percentile(readies, 50), "ms-to-ready")
	b.ReportMetric(last.Bytes/1e6, "MB")
}

type timeline struct{ Text, Ready, Bytes float64 }

func visit(b *testing.B, host browser.Option) timeline {
	p := browser.Open(b, "", host, browser.Rested(), browser.Unwatched())
	defer p.Close()
	p.Wait(`performance.getEntriesByName("first-contentful-paint").length`)
	return browser.Eval[timeline](p, `(() => {
		const [text, ready] = ["first-contentful-paint", "stagewalk-ready"].map((name) => performance.getEntriesByName(name)[0].startTime);
		const files = performance.getEntries().filter((entry) => entry.encodedBodySize && entry.startTime < ready);
		return { text, ready, bytes: files.reduce((sum, file) => sum + file.encodedBodySize, 0) };
	})()`)
}
