package e2e

import (
	"encoding/base64"
	"os"
	"strings"
	"testing"

	"github.com/stagewalk/stagewalk/tools/workshop/browser"
)

func TestAWorkerReadsParquetAndIsFetchedOnlyThen(t *testing.T) {
	file, err := os.ReadFile("../../core/parquet/testdata/default.parquet")
	if err != nil {
		t.Fatal(err)
	}
	p := browser.Open(t, "")
	if requests := strings.Join(p.Requests(), " "); strings.Contains(requests, "assets/parquet.") {
		t.Errorf("the reader loaded before it was needed: %s", requests)
	}
	p.Run(`const read = (bytes) => stagewalk.readParquet(stagewalk.workerURL, bytes).report.then((table) => new TextDecoder().decode(table), String);
		const bytes = Uint8Array.from(atob("` + base64.StdEncoding.EncodeToString(file) + `"), (c) => c.charCodeAt(0));
		Promise.all([read(bytes), read(bytes.slice(0, 100))]).then((answers) => { window.answers = answers; });`)
	p.Wait(`window.answers?.[0].includes("-1234567890123456789012.25") && answers[1].includes("parquet")`)
}
