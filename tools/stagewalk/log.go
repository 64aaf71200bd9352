package main

import (
	"bufio"
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/schollz/progressbar/v3"
	"golang.org/x/term"

	"github.com/stagewalk/stagewalk/core/eventlog"
	"github.com/stagewalk/stagewalk/core/history/logreport"
	"github.com/stagewalk/stagewalk/core/messages"
)

type logCmd struct {
	Path string `arg:"" help:"An event log, the folder of a rolling one, or the Spark UI's zip. \"-\" is standard input."`
	JSON bool   `help:"Print the History Server's counts for each job and stage, as JSON."`
	Lang string `default:"en" help:"The language of the explanations: en or zh."`
}

func (*logCmd) Help() string {
	return `Each explanation is marked as recorded in the log, or inferred from it.

Examples:

	stagewalk log /tmp/spark-events/eventlog_v2_app-1234
	stagewalk log --json eventLogs-app-1234.zip`
}

func (cmd *logCmd) Validate() error { return checkLanguage(cmd.Lang) }

func (cmd *logCmd) Run(c *console) error {
	catalog := messages.Load(cmd.Lang)
	say := catalog.About(nil)
	log, err := cmd.read(c, say)
	if problem, ok := errors.AsType[*logreport.Problem](err); ok {
		c.report(cmp.Or(problem.File, cmd.Path), problem.Line, 0, say.Text(problem.Message))
		return errReported
	} else if err != nil {
		return err
	}
	out := bufio.NewWriter(c.out)
	if cmd.JSON {
		err = writeJSON(out, log.Summary)
	} else {
		writeReport(out, log.Report(), catalog)
	}
	err = cmp.Or(err, out.Flush())
	for _, warning := range log.Warnings {
		c.report(cmp.Or(warning.File, cmd.Path), warning.Line, 0, say.Say("log.text.warning", warning.Message))
	}
	return err
}

func (cmd *logCmd) read(c *console, say messages.Speaker) (*eventlog.Log, error) {
	files, err := logFiles(cmd.Path, c.in)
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
