package e2e

import (
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stagewalk/stagewalk/tools/workshop/browser"
)

const (
	logPane      = "css:#log"
	logFileField = "css:#log input[multiple]"
	logFolder    = "../conformance/testdata/eventlogs/"
)

func recordedLog(t *testing.T, name string) string {
	path, err := filepath.Abs(logFolder + name)
	if err != nil {
		t.Fatal(err)
	}
	return path
}

func writtenLog(t *testing.T, content string) string {
	path := filepath.Join(t.TempDir(), "mine.log")
	if err := os.WriteFile(path, []byte(content), 0o666); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestASampleLogIsSteppedThroughAndExplained(t *testing.T) {
	p := browser.Open(t, "#/log")
	if requests := strings.Join(p.Requests(), " "); strings.Contains(requests, "assets/worker.") {
		t.Errorf("the worker loaded before it was needed: %s", requests)
	}
	p.Axe()
	p.Click("join-aqe")
	p.WaitText(logPane, "Where the time went")
	p.Axe()
	p.Click("css:#log-views [data-arg=true]")
	p.Click(`css:.log-job[data-arg="0"]`)
	p.Click("Go to its start")
	p.WaitText("Narration", "Query 0 starts job 0")
	p.Click("Step")
	p.WaitText("Narration", "Stage 0 is submitted with 2 tasks")
	p.Click(`css:.log-job[data-arg="3"]`)
	p.WaitText(logPane, "Stage 7 is skipped")
	p.Axe()
	p.Click(`css:#log-notes [data-subject="stage:4"]`)
	p.WaitText("Narration", "Job 2 succeeds")
}

func TestALogsTablesAreSearchedAndItIsComparedWithAnother(t *testing.T) {
	p := browser.Open(t, "#/log/skew")
	p.Click("Tables")
	p.Click(`css:[data-do="log.table"][data-arg="tasks"]`)
	p.Fill("css:#log-search", "stage=1")
	p.Wait(`document.querySelectorAll(".log-table tbody tr").length === 4`)
	p.Axe()
	p.Press("Escape")
	p.Click("Compare…")
	p.Upload(logFileField, recordedLog(t, "skew-mended-4.1/local-1798712300587.gz"))
	p.WaitText("css:#log-comparison", "BroadcastHashJoin")
	p.Axe()
}

func TestALogIsChosenAsAZipOrAFolder(t *testing.T) {
	p := browser.Open(t, "#/log")
	p.Upload(logFileField, recordedLog(t, "join-aqe-4.1/eventLogs-local-1798211413703.zip"))
	p.WaitText(logPane, "4 jobs, 9 stages and 8 tasks")
	p.Click("Open another")
	p.Upload("css:#log input[webkitdirectory]", recordedLog(t, "running-zstd-4.1/eventlog_v2_local-1798211510082"))
	p.WaitText(logPane, "The log ends before the application does")
}

// A script cannot drop real files, so the folder is one in the browser's own sandbox.
func TestAFolderIsDropped(t *testing.T) {
	p := browser.Open(t, "#/log")
	p.Run(`const call = (object, method, ...args) => new Promise((resolve, reject) => object[method](...args, resolve, reject));
		const { root } = await call(window, "webkitRequestFileSystem", 0, 1e6);
		const folder = await call(root, "getDirectory", "eventlog_v2_a", { create: true });
		const writer = await call(await call(folder, "getFile", "events_1_a.zstd", { create: true }), "createWriter");
		const content = await (await fetch("samples/wordcount.zstd")).blob();
		await new Promise((resolve) => { writer.onwriteend = resolve; writer.write(content); });
		const dataTransfer = { files: [new File([], folder.name)], items: [{ webkitGetAsEntry: () => folder }] };
		document.dispatchEvent(Object.assign(new Event("drop"), { dataTransfer }));`)
	p.WaitText(logPane, "1 job, 2 stages")
}

func TestReadingALogIsCancelled(t *testing.T) {
	site, release := browser.Handler(t), make(chan struct{})
	slow := http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, "samples/wordcount.zstd") {
			<-release
		}
		site.ServeHTTP(w, r)
	})
	p := browser.Open(t, "#/log/wordcount", browser.Host(slow), browser.BeforeLoad(`
		const terminate = Worker.prototype.terminate;
		Worker.prototype.terminate = function () { window.terminated = true; terminate.call(this); };`))
	func() {
		defer close(release)
		p.Click("Cancel")
		p.Wait("window.terminated")
	}()
	p.Click("cached")
	p.WaitText(logPane, "3 jobs")
	if notice := p.Text("css:#notices"); notice != "" {
		t.Errorf("cancelling says %q", notice)
	}
}

func TestAFileThatIsNoLogIsRefused(t *testing.T) {
	p := browser.Open(t, "#/log")
	p.Upload(logFileField, writtenLog(t, "INFO SparkContext: Running Spark\n"))
	p.WaitText("css:#notices", "mine.log:1: This is not a Spark event log")
	p.Upload(logFileField, writtenLog(t, ""))
	p.WaitText("css:#notices", "The log is empty")
}

func TestTextFromALogStaysText(t *testing.T) {
	const markup = `'><img src=x onerror=alert(1)>{0}`
	log, err := os.ReadFile(logFolder + "lost-file-3.5/app-20261225151258-0000")
	if err != nil {
		t.Fatal(err)
	}
	var swaps []string
	for _, text := range []string{"lost-file", "LostFile.scala", "localhost", "PROCESS_LOCAL", "MapPartitionsRDD", "FetchFailedException", "parallelize"} {
		swaps = append(swaps, text, `\"`+markup)
	}
	swaps = append(swaps, `"Executor ID":"0"`, `"Executor ID":"\"`+markup+`"`)
	p := browser.Open(t, "#/log")
	p.Upload(logFileField, writtenLog(t, strings.NewReplacer(swaps...).Replace(string(log))))
	p.WaitText(logPane, markup)
	p.Click("css:#log-views [data-arg=true]")
	p.Click(`css:.log-job[data-arg="2"]`)
	for _, dock := range []string{"jobs", "cluster"} {
		p.Click("css:#tab-" + dock)
		p.WaitText("css:#dock-"+dock, markup)
		if count := p.Count("img, [onerror]"); count > 0 {
			t.Errorf("the log made %d elements", count)
		}
	}
}
