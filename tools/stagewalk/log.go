package main

import (
	"bufio"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/stagewalk/stagewalk/core/eventlog"
	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/history/logreport"
	"github.com/stagewalk/stagewalk/core/messages"
)

type logCmd struct {
	Path  string `arg:"" help:"An event log, the folder of a rolling one, or a zip or tar archive of either. \"-\" is standard input."`
	Other string `arg:"" optional:"" help:"A second log, to compare with the first."`
	JSON  bool   `help:"Print the History Server's counts for each job and stage, as JSON."`
	Lang  string `default:"en" help:"The language of the explanations: en or zh."`

	Table     string `placeholder:"NAME" help:"Print one table: jobs, stages, tasks, failures or executors."`
	Sort      string `placeholder:"COLUMN" help:"Sort the table by a column, such as duration or spill, greatest first."`
	Ascending bool   `help:"Sort with the least first."`
	Search    string `placeholder:"WORDS" help:"Keep the rows that have all these words. A word such as stage=3 is the whole of one column."`
	Failed    bool   `help:"Keep the rows in which something failed."`
}

func (*logCmd) Help() string {
	return `It begins with what failed and where the time went. Each explanation is marked as recorded in the log, or inferred from it.

Examples:

	stagewalk log /tmp/spark-events/eventlog_v2_app-1234
	stagewalk log --table tasks --search stage=3 --sort duration app-1234
	stagewalk log app-1234 app-1235
	stagewalk log --json eventLogs-app-1234.zip`
}

func (cmd *logCmd) selection() logreport.Selection {
	return logreport.Selection{Search: cmd.Search, OnlyFailed: cmd.Failed, SortBy: cmd.Sort, Ascending: cmd.Ascending}
}

func (cmd *logCmd) Validate() error {
	switch {
	case cmd.Other != "" && (cmd.JSON || cmd.Table != ""):
		return errors.New("--json and --table take one log")
	case cmd.JSON && cmd.Table != "":
		return errors.New("--json and --table cannot be used together")
	case cmd.Table == "" && cmd.selection() != logreport.Selection{}:
		return errors.New("--sort, --ascending, --search and --failed need --table")
	case cmd.Table != "" && !slices.Contains(logreport.TableNames(), cmd.Table):
		return fmt.Errorf("--table must be one of %s", strings.Join(logreport.TableNames(), ", "))
	case cmd.Sort != "":
		var names []string
		for _, column := range (&logreport.Report{History: &history.History{}}).Table(cmd.Table).Columns {
			names = append(names, column.Name)
		}
		if !slices.Contains(names, cmd.Sort) {
			return fmt.Errorf("--sort must be one of %s", strings.Join(names, ", "))
		}
	}
	return checkLanguage(cmd.Lang)
}

func (cmd *logCmd) Run(c *console) error {
	catalog := messages.Load(cmd.Lang)
	say, paths := catalog.About(nil), []string{cmd.Path}
	if cmd.Other != "" {
		paths = append(paths, cmd.Other)
	}
	logs := make([]*eventlog.Log, len(paths))
	for i, path := range paths {
		log, err := readLog(path, c, say)
		if problem, ok := errors.AsType[*logreport.Problem](err); ok {
			c.report(cmp.Or(problem.File, path), problem.Line, 0, say.Text(problem.Message))
			return errReported
		} else if err != nil {
			return err
		}
		logs[i] = log
	}
	out := bufio.NewWriter(c.out)
	err := cmp.Or(cmd.write(out, logs, catalog), out.Flush())
	for i, log := range logs {
		for _, warning := range log.Warnings {
			c.report(cmp.Or(warning.File, paths[i]), warning.Line, 0, say.Say("log.text.warning", warning.Message))
		}
	}
	return err
}

func (cmd *logCmd) write(out io.Writer, logs []*eventlog.Log, catalog *messages.Catalog) error {
	if cmd.JSON {
		return writeJSON(out, logs[0].Summary)
	}
	report := logs[0].Report()
	switch w := (reportWriter{out, report, catalog.About(report.History)}); {
	case len(logs) == 2:
		w.comparison(logreport.Compare(report, logs[1].Report()))
	case cmd.Table != "":
		w.table(report.Table(cmd.Table), cmd.selection())
	default:
		w.application()
	}
	return nil
}

func readLog(path string, c *console, say messages.Speaker) (*eventlog.Log, error) {
	files, err := logFiles(path, c.in)
	if err != nil {
		return nil, err
	}
	var options eventlog.Options
	if terminal, ok := c.err.(*os.File); ok && term.IsTerminal(int(terminal.Fd())) {
		bar := progressbar.NewOptions64(1, progressbar.OptionSetWriter(terminal), progressbar.OptionSetDescription(say.Say("log.text.reading")),
			progressbar.OptionShowBytes(true), progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish())
		defer bar.Finish()
		options.Progress = func(done, total int64) {
			if bar.GetMax64() <= total {
				bar.ChangeMax64(total + 1) // a full bar would finish while the last bytes are still being parsed
			}
			_ = bar.Set64(done) // a bar that cannot be drawn is no reason to stop
		}
	}
	return eventlog.Read(files, options)
}

// logFiles lists a file, or the files under a folder up to one more than the limit.
func logFiles(path string, stdin io.Reader) (files []eventlog.File, err error) {
	if path == "-" {
		return []eventlog.File{{Name: path, Open: func() (io.ReadCloser, error) { return io.NopCloser(stdin), nil }}}, nil
	}
	add := func(name string) error {
		info, err := os.Stat(name)
		if err == nil {
			files = append(files, eventlog.File{Name: filepath.ToSlash(name), Size: info.Size(), Open: func() (io.ReadCloser, error) { return os.Open(name) }})
		}
		return err
	}
	if info, err := os.Stat(path); err != nil || !info.IsDir() {
		err = add(path)
		return files, err
	}
	err = fs.WalkDir(os.DirFS(path), ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil || entry.IsDir():
			return err
		case len(files) > eventlog.MaxFiles:
			return fs.SkipAll
		}
		return add(filepath.Join(path, name))
	})
	return files, err
}
