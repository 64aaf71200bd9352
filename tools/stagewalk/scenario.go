package main

import (
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/engine"
	"github.com/stagewalk/stagewalk/core/messages"
	"github.com/stagewalk/stagewalk/core/parquet"
	"github.com/stagewalk/stagewalk/core/program"
	"github.com/stagewalk/stagewalk/core/settings"
	"github.com/stagewalk/stagewalk/core/textfile"
	"github.com/stagewalk/stagewalk/core/ui"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// scenarioFlags are the arguments of the commands that run a program.
type scenarioFlags struct {
	File string   `arg:"" help:"A Scala or PySpark program, a scenario file from the page, or - for standard input."`
	Args []string `arg:"" optional:"" name:"arg" help:"The program's own arguments, after --."`

	Data   string            `placeholder:"DIR" default:"." help:"The folder that the program's paths are read under. A scenario file has its own files."`
	Assume map[string]string `placeholder:"KEY=VALUE" mapsep:"none" help:"Replace an assumption about the data. Each one made is listed on standard error."`
	Master string            `placeholder:"URL" help:"Spark's master, such as local[2]. As with spark-submit, the program's own wins."`
	Conf   map[string]string `placeholder:"KEY=VALUE" mapsep:"none" help:"One of Spark's settings. As with spark-submit, the program's own wins."`
	Syntax string            `enum:"auto,scala,python" default:"auto" help:"The program's language: auto, scala or python."`
	Lang   string            `default:"en" help:"The language of the explanations: en or zh."`
}

// Validate is called by the parser of the command line.
func (f *scenarioFlags) Validate() error { return checkLanguage(f.Lang) }

func checkLanguage(code string) error {
	if languages := messages.Languages(); !slices.Contains(languages, code) {
		return fmt.Errorf("--lang must be one of %s, not %q", strings.Join(languages, ", "), code)
	}
	return nil
}

// run plays a saved scenario, or a program on the cluster that its settings ask for. It returns a speaker who knows the run's names.
func (f *scenarioFlags) run(c *console, options engine.Options) (*engine.Result, messages.Speaker, error) {
	return f.runThen(c, options, func(*engine.Result, engine.Options) {})
}

// runThen is run, and calls then while the data folder is still open for more runs.
func (f *scenarioFlags) runThen(c *console, options engine.Options, then func(*engine.Result, engine.Options)) (*engine.Result, messages.Speaker, error) {
	bytes, err := c.readFile(f.File)
	if err != nil {
		return nil, messages.Speaker{}, err
	}
	catalog := messages.Load(f.Lang)
	text, invalid := textfile.Decode(bytes)
	scenario, problem := ui.ReadScenario(f.File, text)
	var at vocab.Span
	switch {
	case strings.ContainsRune(text, 0), invalid != nil && strings.ContainsRune(bytes, 0), strings.HasPrefix(text, `{"Event":`):
		problem = new(vocab.Say("log.text.notProgram"))
	case invalid != nil:
		problem, at = new(vocab.Say("explain.notUTF8")), *invalid
	}
	if problem != nil {
		c.report(f.File, at.Line, at.Column, sentence(catalog.About(nil), *problem))
		return nil, messages.Speaker{}, errReported
	}
	if !ui.IsScenario(f.File, text) {
		folder, err := openDataFolder(f.Data)
		if err != nil {
			return nil, messages.Speaker{}, err
		}
		defer folder.root.Close()
		options.Files = folder
	}
	options.Parquet = parquet.Read
	result := engine.Run(f.override(scenario), options)
	then(result, options)
	return result, catalog.About(result.History), nil
}

// override lets the command line win over what a scenario file says.
func (f *scenarioFlags) override(scenario engine.Scenario) engine.Scenario {
	if len(f.Args) > 0 {
		scenario.Args = f.Args
	}
	if scenario.Assumptions == nil {
		scenario.Assumptions = map[string]string{}
	}
	maps.Copy(scenario.Assumptions, f.Assume)
	if scenario.Conf == nil {
		scenario.Conf = map[string]string{}
	}
	if maps.Copy(scenario.Conf, f.Conf); f.Master != "" {
		scenario.Conf[settings.Master] = f.Master
	}
	if f.Syntax != "auto" {
		scenario.Language = f.Syntax
	}
	return scenario
}

// report prints what was assumed and what went wrong. It returns errReported if the program did not reach its end.
func (f *scenarioFlags) report(c *console, result *engine.Result, speaker messages.Speaker) error {
	say := func(span vocab.Span, prefix string, message vocab.Message) {
		c.report(f.File, span.Line, span.Column, prefix+sentence(speaker, message))
	}
	for _, note := range result.Program.Notes {
		if note.Limit {
			f.note(c, speaker, note.At, note.Message)
		}
	}
	for _, a := range result.Program.Assumptions {
		if !a.Chosen {
			say(a.Span, "", vocab.Say("explain.assumed", a.Message, vocab.Text(a.Key), vocab.Text(a.Value)))
		}
	}
	for _, d := range result.Program.Diagnostics {
		if d.Severity == program.Warning {
			say(d.Span, "warning: ", d.Message)
		} else {
			say(d.Span, "", d.Message)
		}
	}
	for _, notice := range result.Notices {
		say(notice.Span, "", notice.Message)
	}
	for i, fault := range result.Scenario.Faults {
		if outcome := result.Faults[i]; outcome.Step < 0 {
			say(vocab.Span{}, "warning: ", vocab.Say("explain.idleFault", vocab.Number(i+1), fault.Describe(), outcome.Problem))
		}
	}
	if result.Program.Failed() || result.Stopped() {
		return errReported
	}
	for _, key := range result.Program.Unused {
		say(vocab.Span{}, "warning: ", vocab.Say("explain.unusedAssumption", vocab.Text(key)))
	}
	return nil
}

func (f *scenarioFlags) note(c *console, speaker messages.Speaker, at vocab.Span, message vocab.Message) {
	c.report(f.File, at.Line, at.Column, "note: "+sentence(speaker, message))
}

func sentence(speaker messages.Speaker, message vocab.Message) string {
	return messages.Plain(speaker.Sentence(message))
}
