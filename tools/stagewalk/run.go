package main

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"strings"

	"github.com/stagewalk/stagewalk/core/engine"
	"github.com/stagewalk/stagewalk/core/program"
	"github.com/stagewalk/stagewalk/core/vocab"
	"golang.org/x/term"
)

type runCmd struct {
	scenarioFlags
}

func (*runCmd) Help() string {
	return `Examples:

	stagewalk run wordcount.py
	stagewalk run --data ~/books PageRank.scala -- links.txt 10
	stagewalk run scenario.stagewalk.json`
}

func (cmd *runCmd) Run(c *console) error {
	result, speaker, err := cmd.run(c, engine.Options{ForOutput: true})
	if err != nil {
		return err
	}
	if err := writePrinted(c, result.Program); err != nil {
		return err
	}
	for _, note := range result.Program.Notes {
		if !note.Limit { // those are reported with the assumptions
			cmd.note(c, speaker, note.At, note.Message)
		}
	}
	var saved []string
	for _, file := range result.Program.Saved {
		if name := path.Base(file.Path); name == "_SUCCESS" {
			saved = append(saved, path.Dir(file.Path))
		} else if !strings.HasPrefix(name, "part-") {
			saved = append(saved, file.Path)
		}
	}
	for _, name := range saved {
		cmd.note(c, speaker, vocab.Span{}, vocab.Say("explain.savedInMemory", vocab.Code(name)))
	}
	return cmd.report(c, result, speaker)
}

// writePrinted sends the driver's standard output to ours, and all else that was printed to standard error.
// A pipe or a file gets Spark's bytes exactly. A terminal gets them with what it would obey spelled out.
func writePrinted(c *console, report *program.Report) error {
	aside := bufio.NewWriter(c.err)
	lineOpenOn := "" // the executor whose last print did not end its line
	for _, printed := range report.Printed {
		if printed.Executor == "" && !printed.Error {
			continue
		}
		for line := range strings.Lines(harmless(program.Marked(printed))) {
			if printed.Executor != "" && printed.Executor != lineOpenOn {
				fmt.Fprintf(aside, "[%s] ", harmless(printed.Executor))
			}
			if lineOpenOn = ""; !strings.HasSuffix(line, "\n") {
				lineOpenOn = printed.Executor
			}
			aside.WriteString(line)
		}
	}
	output := report.Output()
	if file, ok := c.out.(*os.File); ok && term.IsTerminal(int(file.Fd())) {
		output = harmless(output)
	}
	asideErr := aside.Flush()
	_, err := io.WriteString(c.out, output)
	return errors.Join(asideErr, err)
}
