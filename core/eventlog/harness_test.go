package eventlog

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"maps"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stagewalk/stagewalk/core/history/logreport"
	"github.com/stagewalk/stagewalk/core/messages"
)

const (
	recordings   = "../../tests/conformance/testdata/eventlogs/"
	lostExecutor = "lost-executor-4.1/eventlog_v2_app-20261225151028-0000/events_1_app-20261225151028-0000.zstd"
)

// wordCount returns one small log in the container that has the suffix.
func wordCount(t testing.TB, suffix string) string {
	return recorded(t, "wordcount-4.1/local-1798211403962"+suffix)
}

func recorded(t testing.TB, path string) string {
	data, err := os.ReadFile(recordings + path)
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// A folder maps names to contents.
type folder map[string]string

type memoryFile struct{ *strings.Reader }

func (memoryFile) Close() error { return nil }

func (f folder) read(options Options) (*Log, error) { return Read(f.files(), options) }

func (f folder) files() (files []File) {
	for _, name := range slices.Sorted(maps.Keys(f)) {
		files = append(files, File{Name: name, Size: int64(len(f[name])), Open: func() (io.ReadCloser, error) {
			return memoryFile{strings.NewReader(f[name])}, nil
		}})
	}
	return files
}

func (f folder) mustRead(t *testing.T) *Log {
	t.Helper()
	log, err := f.read(Options{})
	if err != nil {
		t.Fatal(describe(err))
	}
	return log
}

func (f folder) zipped() string {
	var out bytes.Buffer
	archive := zip.NewWriter(&out)
	for name, content := range f {
		entry, _ := archive.Create(name)
		io.WriteString(entry, content)
	}
	archive.Close()
	return out.String()
}

// tarred stores the files in reverse order of their names.
func (f folder) tarred() string {
	var out bytes.Buffer
	archive := tar.NewWriter(&out)
	for _, name := range slices.Backward(slices.Sorted(maps.Keys(f))) {
		archive.WriteHeader(&tar.Header{Name: "./" + name, Size: int64(len(f[name]))})
		io.WriteString(archive, f[name])
	}
	archive.Close()
	return out.String()
}

func gzipped(content string) string {
	var out bytes.Buffer
	w := gzip.NewWriter(&out)
	io.WriteString(w, content)
	w.Close()
	return out.String()
}

func describe(err error) string {
	problem, ok := errors.AsType[*logreport.Problem](err)
	if !ok {
		return fmt.Sprint("not a problem: ", err)
	}
	return fmt.Sprintf("%s:%d: %s", problem.File, problem.Line, messages.Load(messages.English).About(nil).Text(problem.Message))
}

// A script writes a log by hand, for what no recording shows. Stage N has the one RDD N.
type script struct {
	strings.Builder
	now, tasks int
}

func (s *script) event(kind, fields string, args ...any) {
	fmt.Fprintf(s, `{"Event":"SparkListener`+kind+`",`+fields+"}\n", args...)
}

func newScript() *script {
	s := &script{now: 1000}
	s.event("ApplicationStart", `"App Name":"test","Timestamp":1000`)
	return s
}

func stageInfo(id int, parents string) string {
	return fmt.Sprintf(`{"Stage ID":%d,"Stage Name":"count at A.scala:1","Number of Tasks":3,"Parent IDs":[%s],
		"RDD Info":[{"RDD ID":%[1]d,"Name":"MapPartitionsRDD","Parent IDs":[%[2]s],"Number of Partitions":3}]}`, id, parents)
}

func (s *script) startJob(id int, properties string, stages ...string) {
	s.event("JobStart", `"Job ID":%d,"Submission Time":%d,"Properties":{%s},"Stage Infos":[%s]`, id, s.now, properties, strings.ReplaceAll(strings.Join(stages, ","), "\n", ""))
}

func (s *script) endJob(id int) {
	s.event("JobEnd", `"Job ID":%d,"Completion Time":%d,"Job Result":{"Result":"JobSucceeded"}`, id, s.now)
}

func (s *script) submit(stage int) {
	s.event("StageSubmitted", `"Stage Info":{"Stage ID":%d,"Number of Tasks":3,"Submission Time":%d}`, stage, s.now)
}

func (s *script) complete(stage, after int) {
	s.now += after
	s.event("StageCompleted", `"Stage Info":{"Stage ID":%d,"Submission Time":1,"Completion Time":%d}`, stage, s.now)
}

// task runs from now, without moving the clock.
func (s *script) task(stage, index, took int, reason, metrics string) {
	info := fmt.Sprintf(`"Stage ID":%d,"Task Info":{"Task ID":%d,"Index":%d,"Executor ID":"1","Locality":"ANY","Launch Time":%d,"Finish Time":%d}`,
		stage, s.tasks, index, s.now, s.now+took)
	s.tasks++
	s.event("TaskStart", "%s", info)
	s.event("TaskEnd", `%s,"Task End Reason":{"Reason":%q},"Task Metrics":{%s}`, info, reason, metrics)
}

func allNotes(told *logreport.Report) []logreport.Note {
	notes := slices.Clone(told.Notes)
	for _, group := range told.Groups {
		notes = append(notes, group.Notes...)
	}
	for _, finding := range told.Findings {
		notes = append(notes, finding.Note)
	}
	return notes
}

// wantNotes checks that each sentence is among a log's explanations.
func wantNotes(t *testing.T, log string, sentences ...string) {
	t.Helper()
	told := folder{"log": log}.mustRead(t).Report()
	say := messages.Load(messages.English).About(told.History)
	var all strings.Builder
	for _, note := range allNotes(told) {
		fmt.Fprintf(&all, "[%s] %s\n", say.Text(note.Basis()), messages.Plain(say.Sentence(note.Message)))
	}
	for _, sentence := range sentences {
		if !strings.Contains(all.String(), sentence) {
			t.Errorf("no note says %q:\n%s", sentence, &all)
		}
	}
}
