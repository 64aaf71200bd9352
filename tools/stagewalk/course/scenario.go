package course

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"

	"go.yaml.in/yaml/v3"

	"github.com/stagewalk/stagewalk/core/engine"
	"github.com/stagewalk/stagewalk/core/tutor"
	"github.com/stagewalk/stagewalk/core/vocab"
)

const setupExtension = ".yaml"

var extensions = map[string]string{tutor.Scala: ".scala", tutor.Python: ".py"}

// scenario adds a program with its setup to the lesson, once, and returns its key.
func (l *lesson) scenario(program, setup string, line int) string {
	key := program
	if setup != "" {
		key += "+" + setup
	}
	if _, known := l.Scenarios[key]; !known {
		l.Scenarios[key] = l.variants(program, setup, line)
	}
	return key
}

// programFiles returns the files that a name stands for, by language: "walk" is
// walk.scala and walk.py, and "walk.py" is only that.
func (l *lesson) programFiles(name string) map[string]string {
	found := map[string]string{}
	for language, extension := range extensions {
		file := name
		if path.Ext(name) != extension {
			file += extension
		}
		if l.has(file) {
			found[language] = file
		}
	}
	return found
}

func (l *lesson) has(name string) bool {
	_, err := fs.Stat(l.compiler.files, path.Join(l.folder, name))
	return err == nil && path.Base(name) == name
}

// overlay returns the page's program and setup, each replaced if there is a file with the attempt's name.
func (l *lesson) overlay(p *page, f field) (program, setup string) {
	program, setup = p.program, p.setup
	if l.has(f.value + setupExtension) {
		setup = f.value
	}
	if len(l.programFiles(f.value)) > 0 || setup != f.value {
		program = f.value
	}
	return program, setup
}

func (l *lesson) variants(program, setup string, line int) tutor.Variants {
	variants := tutor.Variants{}
	for language, name := range l.programFiles(program) {
		l.used[name] = true
		text, _ := l.compiler.file(path.Join(l.folder, name)).read(l.compiler.files) // a problem ends the check
		scenario := engine.Scenario{Program: strings.TrimRight(text, "\n"), Language: language}
		scenario.Cluster.Pinned = scenario.MaySetCluster() // unless its setup says otherwise
		if setup != "" {
			l.applySetup(&scenario, setup+setupExtension, line)
		}
		variants[language] = scenario
	}
	if len(variants) == 0 {
		l.source.errorf(line, "there is no %s.scala or %s.py beside this file", program, program)
	}
	return variants
}

// A setupFile is the rest of a scenario. Its faults name things and moments as a lesson does.
type setupFile struct {
	Cluster     yaml.Node
	Args        []string
	Assumptions map[string]string
	Faults      []yaml.Node
}

func (l *lesson) applySetup(scenario *engine.Scenario, name string, line int) {
	l.used[name] = true
	f := l.compiler.file(path.Join(l.folder, name))
	if !l.has(name) {
		l.source.errorf(line, "there is no %s beside this file", name)
		return
	}
	text, ok := f.read(l.compiler.files)
	if !ok {
		return
	}
	var setup setupFile
	decoder := yaml.NewDecoder(bytes.NewReader([]byte(text)))
	decoder.KnownFields(true)
	if err := decoder.Decode(&setup); err != nil {
		f.errorf(0, "%s", oneLine(err.Error()))
		return
	}
	scenario.Args, scenario.Assumptions = setup.Args, setup.Assumptions
	var cluster any
	if err := errors.Join(setup.Cluster.Decode(&cluster), recode(cluster, &scenario.Cluster)); err != nil {
		f.errorf(setup.Cluster.Line, "%v", err)
	}
	for _, node := range setup.Faults {
		if err := addFault(scenario, node); err != nil {
			f.errorf(node.Line, "%v", err)
		}
	}
}

// recode goes through JSON, so that a setup has the same keys as a saved scenario.
func recode(from, to any) error {
	data, err := json.Marshal(from)
	if err != nil {
		return err
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	return decoder.Decode(to)
}

// addFault resolves a fault's moment and its "rdd", "stage" or "shuffle" on the run with the earlier faults.
func addFault(scenario *engine.Scenario, node yaml.Node) error {
	var fields map[string]any
	if err := node.Decode(&fields); err != nil {
		return errors.New(`a fault has a "kind", an "at" and what it breaks`)
	}
	run := record(*scenario)
	if run.Program.Failed() {
		return nil // the program's own error is the one to report
	}
	at, _ := fields["at"].(string)
	scene := tutor.Open(&tutor.Page{Stop: tutor.Source{Text: at}}, *scenario, run)
	if len(scene.Problems) > 0 {
		return scene.Problems[0].Err
	} else if at == "" || run.Trace.Len() == 0 {
		return errors.New(`this fault needs a moment of the run, such as "at: running result.stage"`)
	}
	fields["at"] = run.Trace.MomentOf(scene.Step)
	for _, name := range []string{"rdd", "stage", "shuffle"} {
		if text, isQuery := fields[name].(string); isQuery {
			ids, err := scene.Eval("(" + text + ").id")
			if err != nil {
				return err
			} else if len(ids) != 1 {
				return fmt.Errorf("%q names %d things, not one", text, len(ids))
			}
			fields[name] = ids[0].(vocab.Number)
		}
	}
	scenario.Faults = slices.Grow(scenario.Faults, 1)[:len(scenario.Faults)+1]
	return recode(fields, &scenario.Faults[len(scenario.Faults)-1])
}

func record(scenario engine.Scenario) *engine.Result {
	return engine.Run(scenario, engine.Options{Record: true})
}
