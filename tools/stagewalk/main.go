// Stagewalk serves the Stagewalk site, and runs or explains Spark programs and
// event logs in a terminal. Each subcommand has a file of its own.
package main

import (
	"errors"
	"fmt"
	"os"

	"github.com/alecthomas/kong"
)

// version is set by the Makefile.
var version = "devel"

// Exit codes.
const (
	exitBadInput = 1
	exitBadUsage = 2
)

// errReported ends a command that has already said what is wrong with its input.
var errReported = errors.New("bad input")

// commands lists the subcommands. Each has a method Run(*console) error, and a
// method Help() string that gives its examples.
type commands struct {
	Serve serveCmd `cmd:"" help:"Serve the site."`

	Run runCmd `cmd:"" help:"Run a program on its data, and print what Spark would."`

	Explain explainCmd `cmd:"" help:"List a program's jobs and stages, with reasons."`

	Trace traceCmd `cmd:"" help:"Narrate each step that the scheduler takes for a program."`

	Log logCmd `cmd:"" help:"Summarise and explain a real application's event log."`

	Build buildCmd `cmd:"" help:"Write the site to a folder, for any static host."`

	Check checkCmd `cmd:"" help:"Check a folder of lessons."`

	Version kong.VersionFlag `help:"Print the version."`
}

const description = `Step through Apache Spark's scheduler.

Examples:

	stagewalk serve                  the course and the playground
	stagewalk run wordcount.py       what a program prints, with no JVM
	stagewalk explain wordcount.py   a program's jobs and stages, with reasons
	stagewalk log app-1234.zstd      what a real application did`

func main() {
	os.Exit(run(os.Args[1:], &console{in: os.Stdin, out: os.Stdout, err: os.Stderr}))
}

// run carries out one command line and returns its exit code.
func run(args []string, c *console) int {
	parser := kong.Must(&commands{},
		kong.Name("stagewalk"),
		kong.Description(description),
		kong.Vars{"version": "stagewalk " + version},
		kong.Writers(c.out, c.err),
	)
	if len(args) == 0 {
		args = []string{"--help"}
	} else if args[0] == "help" {
		args = append(args[1:], "--help")
	}
	command, err := parser.Parse(args)
	if err != nil {
		c.warn(err.Error())
		fmt.Fprintln(c.err, `Run "stagewalk --help" for usage.`)
		return exitBadUsage
	}
	if err := command.Run(c); err != nil {
		if !errors.Is(err, errReported) {
			c.warn(err.Error())
		}
		return exitBadInput
	}
	return 0
}
