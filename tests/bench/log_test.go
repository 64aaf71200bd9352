package bench

import (
	"fmt"
	"io"
	"net"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stagewalk/stagewalk/tools/workshop/browser"
)

// smallLog is also the id of its application.
const smallLog = "local-1798211500257"

// BenchmarkEventLog reads a log of 100 MB with the command, in the browser and, where Spark
// is installed, with its History Server. Then the command reads one of ten times that size.
func BenchmarkEventLog(b *testing.B) {
	log := inflate(b, 100)
	b.Run("json", func(b *testing.B) { logCommand(b, "--json", log) })
	b.Run("text", func(b *testing.B) { logCommand(b, log) })
	b.Run("browser", func(b *testing.B) { logInBrowser(b, log) })
	if submit, err := findSparkSubmit(); err != nil {
		b.Logf("no comparison with Spark: %v", err)
	} else {
		b.Run("history-server", func(b *testing.B) { logInHistoryServer(b, filepath.Join(filepath.Dir(submit), "spark-class"), log) })
	}
	b.Run("tenfold", func(b *testing.B) {
		log := inflate(b, 1000)
		b.Run("json", func(b *testing.B) { logCommand(b, "--json", log) })
		b.Run("text", func(b *testing.B) { logCommand(b, log) })
	})
}

// inflate makes a log alone in a folder.
func inflate(b *testing.B, megabytes int) string {
	log := filepath.Join(b.TempDir(), smallLog)
	command := exec.Command("python3", "-m", "recorders.eventlogs.inflate", "../../tests/conformance/testdata/eventlogs/edges-4.1/"+smallLog, log, fmt.Sprint(megabytes), "20")
	command.Dir = "../../tools/workshop"
	if output, err := command.CombinedOutput(); err != nil {
		b.Fatalf("%v\n%s", err, output)
	}
	return log
}

// measure runs a command from a small process, since a child's peak memory starts at its parent's.
const measure = `
import resource, subprocess, sys, time
start = time.perf_counter()
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True)
took, used = time.perf_counter() - start, resource.getrusage(resource.RUSAGE_CHILDREN)
print(took, used.ru_utime + used.ru_stime, used.ru_maxrss * (1 if sys.platform == "darwin" else 1024) / 1e6)`

func logCommand(b *testing.B, args ...string) {
	var runs [][]float64
	for b.Loop() {
		run := make([]float64, 3)
		output, err := exec.Command("python3", append([]string{"-c", measure, "../../bin/stagewalk", "log"}, args...)...).CombinedOutput()
		if _, unread := fmt.Sscan(string(output), &run[0], &run[1], &run[2]); err != nil || unread != nil {
			b.Fatalf("%v\n%s", err, output)
		}
		runs = append(runs, run)
	}
	reportMedians(b, runs, "s", "cpu-s", "peak-MB")
}

func reportMedians(b *testing.B, runs [][]float64, units ...string) {
	b.ReportMetric(0, "ns/op")
	for i, unit := range units {
		var values []float64
		for _, run := range runs {
			values = append(values, run[i])
		}
		b.ReportMetric(slices.Sorted(slices.Values(values))[len(values)/2], unit)
	}
}

// logInBrowser times from the choice of the file to its first picture, which includes loading the worker.
func logInBrowser(b *testing.B, log string) {
	browser.Site(b)
	var runs [][]float64
	for b.Loop() {
		p := browser.Open(b, "#/log")
		p.Run(`window.times = { pause: 0 };
			document.addEventListener("change", () => { times.start = performance.now(); }, true);
			new MutationObserver(() => { if (document.getElementById("log-story")) times.end ??= performance.now(); })
				.observe(document.body, { childList: true, subtree: true });
			let tick = performance.now();
			setInterval(() => { times.pause = Math.max(times.pause, performance.now() - tick); tick = performance.now(); }, 4);`)
		p.Upload("css:#log input[multiple]", log)
		p.Wait("times.end && new Promise((resolve) => setTimeout(resolve, 100, true))")
		runs = append(runs, browser.Eval[[]float64](p, "[(times.end - times.start) / 1000, times.pause]"))
		p.Close()
	}
	reportMedians(b, runs, "s", "ms-longest-pause")
}

// logInHistoryServer times the first request for the jobs, which replays the log. The server's start is not counted.
func logInHistoryServer(b *testing.B, sparkClass, log string) {
	var runs [][]float64
	for b.Loop() {
		runs = append(runs, []float64{replay(b, sparkClass, log).Seconds()})
	}
	reportMedians(b, runs, "s")
}

func replay(b *testing.B, sparkClass, log string) time.Duration {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		b.Fatal(err)
	}
	address := listener.Addr().(*net.TCPAddr)
	listener.Close()
	server := exec.Command(sparkClass, "org.apache.spark.deploy.history.HistoryServer")
	server.Env = append(os.Environ(), "SPARK_LOCAL_IP=127.0.0.1",
		fmt.Sprintf("SPARK_HISTORY_OPTS=-Dspark.history.ui.port=%d -Dspark.history.fs.logDirectory=file://%s", address.Port, filepath.Dir(log)))
	if err := server.Start(); err != nil {
		b.Fatal(err)
	}
	defer server.Wait()
	defer server.Process.Kill()

	answers := func(path, want string) bool {
		response, err := http.Get("http://" + address.String() + "/api/v1/applications" + path)
		if err != nil {
			return false
		}
		defer response.Body.Close()
		body, _ := io.ReadAll(response.Body)
		return strings.Contains(string(body), want)
	}
	for deadline := time.Now().Add(3 * time.Minute); !answers("", smallLog); time.Sleep(500 * time.Millisecond) {
		if time.Now().After(deadline) {
			b.Fatal("the History Server did not list the log")
		}
	}
	start := time.Now()
	if !answers("/"+smallLog+"/jobs", "jobId") {
		b.Fatal("the History Server listed no jobs")
	}
	return time.Since(start)
}
