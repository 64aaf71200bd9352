package eventlog

import (
	"encoding/json"
	"fmt"
	"strings"
	"testing"

	"github.com/klauspost/compress/zstd"
	"golang.org/x/text/encoding/unicode"
)

func summary(log *Log) string {
	text, _ := json.Marshal(log.Summary)
	return string(text)
}

// rolled splits a log into a rolling folder with one line in each part.
func rolled(log string) folder {
	parts := folder{"v2/appstatus_app": "", "v2/.appstatus_app.crc": "crc"}
	for i, line := range strings.Split(strings.TrimSpace(log), "\n") {
		parts[fmt.Sprintf("v2/events_%d_app", i+1)] = line + "\n"
	}
	return parts
}

func (f folder) without(name string) folder {
	delete(f, name)
	return f
}

func TestEveryFormOfALogReadsTheSame(t *testing.T) {
	plain := wordCount(t, "")
	half := len(plain)/2 + strings.Index(plain[len(plain)/2:], "\n") + 1
	utf16, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(plain)
	var sorted strings.Builder
	for line := range strings.Lines(plain) {
		var fields map[string]json.RawMessage
		json.Unmarshal([]byte(line), &fields)
		json.NewEncoder(&sorted).Encode(fields)
	}
	want := summary(folder{"log": plain}.mustRead(t))
	for name, files := range map[string]folder{
		"Windows line ends":  {"log": strings.ReplaceAll(plain, "\n", "\r\n")},
		"byte order mark":    {"log": "\uFEFF" + plain},
		"UTF-16":             {"log": utf16},
		"blank lines":        {"log": "\n" + strings.ReplaceAll(plain, "\n", "\n \n")},
		"no last line end":   {"log": strings.TrimSpace(plain)},
		"sorted keys":        {"log": sorted.String()},
		"unknown event":      {"log": plain + `{"Event":"Vendor","Job ID":"text"}`},
		"long line":          {"log": `{"Event":"Plan","text":"` + strings.Repeat("x", 1<<20) + "\"}\n" + plain},
		"wrong suffix":       {"log.lz4": wordCount(t, ".zstd")},
		"compressed twice":   {"log.gz": gzipped(wordCount(t, ".lz4"))},
		"zipped on a Mac":    {"a.zip": folder{"log": plain, "__MACOSX/._log": "x", ".DS_Store": "x"}.zipped()},
		"more than 9 parts":  rolled(plain),
		"zipped parts":       {"a.zip": rolled(plain).zipped()},
		"tar":                {"a.tar": folder{"log": wordCount(t, ".zstd")}.tarred()},
		"parts in a tar.gz":  {"a.tar.gz": gzipped(rolled(plain).tarred())},
		"unpacked beside it": {"events_1_app": plain, "events_1_app.zstd": wordCount(t, ".zstd")},
		"Databricks":         {"eventlog": plain[half:], "eventlog-2024-01-01--10-00.gz": gzipped(plain[:half])},
	} {
		t.Run(name, func(t *testing.T) {
			if log := files.mustRead(t); summary(log) != want || len(log.Warnings) > 0 {
				t.Errorf("got %s with the warnings %v", summary(log), log.Warnings)
			}
		})
	}
}

func spoil(content string, at int) string {
	return content[:at] + "\xff\xff\xff\xff" + content[at+4:]
}

func TestRefusals(t *testing.T) {
	plain, packed := wordCount(t, ""), wordCount(t, ".zstd")
	encoder, _ := zstd.NewWriter(nil)
	bomb := strings.Repeat(string(encoder.EncodeAll([]byte(strings.Repeat(strings.Repeat(" ", 1<<16)+"\n", 64)), nil)), 1000)
	for want, files := range map[string]folder{
		":0: The log is empty":                          {"log": ""},
		":0: There is no event log here":                {"appstatus_app": ""},
		"log:1: This is not a Spark event log":          {"log": "24/01/01 INFO SparkContext: Running Spark\n"},
		"data:1: This is not a Spark event log":         {"data": `{"name": "JSON, but no event"}`},
		"none of its events is one of Spark's":          {"log": `{"Event": "click"}`},
		"log:1: This line is not one valid event: more": {"log": strings.ReplaceAll(plain, "\n", "\r")},
		"The zstd data is damaged":                      {"log": packed + "not a frame"},
		"The lz4 data is damaged: a block fails its":    {"log": spoil(wordCount(t, ".lz4"), 17)},
		"The snappy data is damaged":                    {"log": spoil(wordCount(t, ".snappy"), 16)},
		"The lzf data is damaged":                       {"log": spoil(wordCount(t, ".lzf"), 5)},
		"The gzip data is damaged":                      {"log": spoil(wordCount(t, ".gz"), len(wordCount(t, ".gz"))-8)},
		"a.zip:0: The zip is damaged":                   {"a.zip": folder{"log": plain}.zipped()[:1000]},
		"cut off before its first event":                {"log": packed[:10]},
		"events_1_app:1: The zstd data is damaged":      {"events_1_app": packed[:10], "events_2_app": packed},
		"v2/events_4_app:0: Part 3 of this rolling log": rolled(plain).without("v2/events_3_app"),
		"events_2_app:0: Part 1 of this rolling log":    {"events_2_app": plain},
		"more than one log here: app_1 and app_2":       {"a.zip": folder{"app_1": plain, "app_2": plain}.zipped()},
		"a.zip/b.zip:0: Archives are nested":            {"a.zip": folder{"b.zip": folder{"log": plain}.zipped()}.zipped()},
		"log:0: Archives are nested":                    {"log": gzipped(gzipped(packed))},
		"log:0: This is xz data":                        {"log": "\xfd7zXZ\x00\x00\x04"},
		"The tar archive is damaged":                    {"log": folder{"log": plain}.tarred()[:2000]},
		"a.zip/b.tar:0: Archives are nested":            {"a.zip": folder{"b.tar": folder{"log": plain}.tarred()}.zipped()},
		"expands to more than 1000 times":               {"log": bomb},
		"more than 5000000 tasks":                       {"log": strings.ReplaceAll(plain, `"Number of Tasks":`, `"Number of Tasks":9999999`)},
	} {
		if _, err := files.read(Options{}); !strings.Contains(describe(err), want) {
			t.Errorf("got %q, want %q", describe(err), want)
		}
	}
}

func TestLimitsOnRecords(t *testing.T) {
	tasks, jobs := newScript(), newScript()
	tasks.startJob(0, "", stageInfo(0, ""))
	tasks.submit(0)
	for i := range 11 {
		tasks.task(0, 0, 1, "Success", "")
		jobs.startJob(i, "")
	}
	for want, log := range map[string]*script{"log:24: The application has more than 10 tasks": tasks, "more than 10 jobs, stages": jobs} {
		if _, err := (folder{"log": log.String()}).read(Options{MaxTasks: 10}); !strings.Contains(describe(err), want) {
			t.Errorf("got %q, want %q", describe(err), want)
		}
	}
}

func TestACutAnywhereKeepsWhatCameBefore(t *testing.T) {
	for _, suffix := range []string{"", ".zstd", ".gz", ".lz4", ".snappy", ".lzf"} {
		whole, entries := wordCount(t, suffix), 0
		if suffix == ".lzf" {
			whole += whole // so that there is more than one block
		}
		for end := 100; end < len(whole)-30; end += len(whole) / 97 {
			log, err := folder{"log": whole[:end]}.read(Options{})
			if entries == 0 && strings.Contains(describe(err), "cut off before its first event") {
				continue
			} else if err != nil {
				t.Fatalf("%q cut at %d: %s", suffix, end, describe(err))
			}
			if len(log.Warnings) == 0 || len(log.records.entries) < entries {
				t.Fatalf("%q cut at %d has %d entries after %d, and the warnings %v", suffix, end, len(log.records.entries), entries, log.Warnings)
			}
			entries = len(log.records.entries)
		}
		if entries == 0 {
			t.Errorf("nothing was kept of %q", suffix)
		}
	}
}

func TestWarnings(t *testing.T) {
	plain := wordCount(t, "")
	for want, files := range map[string]folder{
		"Its last part may be missing":                  rolled(plain).without(fmt.Sprint("v2/events_", strings.Count(plain, "\n"), "_app")),
		"has compacted this log":                        {"events_2_app": "replaced", "events_2_app.compact": plain},
		"the start of the jobs that 1 event belongs to": {"log": plain + `{"Event":"SparkListenerJobEnd","Job ID":7}`},
		"last line is not a whole even":                 {"log": plain + `{"Event":"Spark`},
	} {
		if log := files.mustRead(t); len(log.Warnings) != 1 || !strings.Contains(describe(&log.Warnings[0]), want) {
			t.Errorf("got %v, want %q", log.Warnings, want)
		}
	}
}

func TestWhatIsNoEventIsLeftOutWithAWarning(t *testing.T) {
	plain := wordCount(t, "")
	with := func(line string) string { return strings.Replace(plain, "\n", "\n"+line+"\n", 1) }
	whole := summary(folder{"log": plain}.mustRead(t))
	for want, files := range map[string]folder{
		"log:2: Line 2 is left out. This line is not one valid event": {"log": with(`{"Event":`)},
		"more text follows the event":                                 {"log": with(`{"Event":"B"}{"Event":"C"}`)},
		"7 more lines are left out":                                   {"log": with(strings.Repeat("x\n", 10))},
		"Line 2 is left out. This line is longer than the limit":      {"log": with(strings.Repeat("x", 65<<20))},
		"notes.json is no event log":                                  {"eventlog": plain, "notes.json": `{"cluster": 1}`},
		"a.txt and b.png are no event logs":                           {"v2/events_1_app": plain, "v2/a.txt": "a", "v2/b.png": "b"},
		"1 of the files into which Databricks rolled this log is missing": {
			"eventlog-2024-01-01--10-00.gz": gzipped(`{"Event":"DBCEventLoggingListenerMetadata","Rollover Number":0}`),
			"eventlog":                      `{"Event":"DBCEventLoggingListenerMetadata","Rollover Number":2}` + "\n" + plain,
		},
	} {
		if log := files.mustRead(t); summary(log) != whole || len(log.Warnings) == 0 || !strings.Contains(describe(&log.Warnings[len(log.Warnings)-1]), want) {
			t.Errorf("got %v, want %q", log.Warnings, want)
		}
	}
}

func TestAnEmptiedPartIsNotBlamedOnSpark(t *testing.T) {
	parts := rolled(wordCount(t, ""))
	for name, line := range parts {
		if strings.Contains(line, "JobStart") {
			parts[name] = ""
		}
	}
	warnings := parts.mustRead(t).Warnings
	if len(warnings) != 2 || !strings.Contains(describe(&warnings[0]), "is empty") || strings.Contains(describe(&warnings[1]), "queue") {
		t.Errorf("got %v", warnings)
	}
}

func TestProgressEndsAtTheStoredSize(t *testing.T) {
	var done, total int64
	packed := wordCount(t, ".zstd")
	folder{"log": packed}.read(Options{Progress: func(d, t int64) { done, total = d, t }})
	if done != total || total != int64(len(packed)) {
		t.Errorf("got %d of %d, want %d", done, total, len(packed))
	}
}
