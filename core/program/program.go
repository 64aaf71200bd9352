// Package program reads a Spark driver program, in Scala or Python, and runs it against an
// rdd.Context, whose tasks call back into it to run the program's functions on rows.
package program

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"github.com/stagewalk/stagewalk/core/cluster"
	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/program/internal/eval"
	"github.com/stagewalk/stagewalk/core/program/internal/paste"
	"github.com/stagewalk/stagewalk/core/program/internal/spark"
	"github.com/stagewalk/stagewalk/core/program/internal/syntax"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/rdd"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// MaxSource is the longest text that is read, in bytes.
const MaxSource = 1 << 20

// A Language is what a program is written in.
type Language string

const (
	Scala  Language = "scala"
	Python Language = "python"
)

// Limits bound the data and the work of a run. Past them, rows and values are unknown.
type Limits = value.Limits

// InPage is the limits of a run that a learner waits for after each edit.
func InPage() Limits {
	return Limits{Items: 500_000, Bytes: 2 << 20, Steps: 2_000_000, AllSteps: 10_000_000}
}

// InCommand is the limits of a run whose output is what is wanted.
func InCommand() Limits {
	return Limits{Items: 10_000_000, Bytes: 32 << 20, Steps: 30_000_000, AllSteps: 1_500_000_000}
}

// An Input is a program and the learner's choices about it.
type Input struct {
	Text string
	// Language is recognised from the text if it is empty.
	Language Language
	// Arguments are the program's own. If there are none, those it reads become assumptions.
	Arguments []string
	// NoArguments says that it has none, so that none is assumed.
	NoArguments bool
	// Files is what it can read. It may be nil.
	Files data.Files
	// SavesOverFiles lets it save to a folder that is among Files, which Spark would refuse.
	SavesOverFiles bool
	// Cluster is the learner's. Conf holds the flags of spark-submit, by the settings' names.
	Cluster cluster.Spec
	Conf    map[string]string
	// Started, if set, is told the cluster that the program's context asks for.
	Started func(cluster.Spec)
	// Limits is InPage if it is zero.
	Limits Limits
	// Assumptions holds the learner's values, by Assumption.Key.
	Assumptions map[string]string
	// Progress, if set, is called every few thousand steps. An error from it ends the run.
	Progress func() error
	// Now, if set, gives the step at which something is printed.
	Now func() int
}

// Run reads the program and builds its RDDs in sc, whose engine runs the jobs. A mistake in the
// program is a Diagnostic of the report; the error is only ever the one from Input.Progress.
// A panic in the engine passes through.
func Run(sc *rdd.Context, in Input) (*Report, error) {
	if len(in.Text) > MaxSource {
		at := syntax.NewSource(in.Text[:MaxSource]).Span(syntax.Range{Start: MaxSource, End: MaxSource})
		tooLong := Diagnostic{Error, at, vocab.Say("program.limit.source", vocab.Bytes(MaxSource))}
		return &Report{Language: cmp.Or(in.Language, Scala), Diagnostics: []Diagnostic{tooLong}}, nil
	}
	read, mistake := paste.Read(in.Text, paste.Language(in.Language))
	report := &Report{Language: Language(read.Language), IsSQL: read.IsSQL}
	for _, aside := range read.SetAside {
		report.SetAside = append(report.SetAside, Aside(aside))
	}
	if mistake != nil {
		report.Diagnostics = []Diagnostic{{Error, mistake.Span, mistake.Message}}
		return report, nil
	}
	python := report.Language == Python
	rules := eval.Scala()
	if python {
		rules = eval.Python()
	}
	if in.Files == nil {
		in.Files = data.Folder{}
	}
	host := spark.NewHost(sc, in.Text, python, in.Files, in.SavesOverFiles, spark.Launch{Cluster: in.Cluster, Flags: launchFlags(in, read), Started: in.Started})
	result, err := eval.Run(eval.Program{
		Source: read.Source, Tree: read.Tree, Echoed: read.Echoed, Rules: rules, Host: host, Threads: sc.Threads,
		Bounds: cmp.Or(in.Limits, InPage()), NoArguments: in.NoArguments, Now: in.Now,
		Arguments: in.Arguments, Answers: in.Assumptions, Progress: in.Progress,
	})
	if err == nil {
		host.Finish()
	}
	report.Saved, report.Settings, report.Remarks = host.Saved(), host.Settings().Choices, host.Settings().Remarks
	if sc.Jobs() == 0 {
		report.Idle = whyIdle(in, read)
	}
	report.add(result, in.Assumptions)
	return report, err
}

func (r *Report) add(result eval.Result, answers map[string]string) {
	for _, warning := range result.Warnings {
		r.Diagnostics = append(r.Diagnostics, Diagnostic{Warning, warning.At, warning.Message})
	}
	if failure := result.Failure; failure != nil {
		r.Diagnostics = append(r.Diagnostics, Diagnostic{Error, failure.At, failure.Message})
	}
	r.Printed, r.Notes = result.Printed, result.Notes
	unused := maps.Clone(answers)
	for _, a := range result.Assumptions {
		delete(unused, a.Key)
		r.Assumptions = append(r.Assumptions, Assumption{
			Key: a.Key, Span: a.At, Message: a.Message, Kind: kindOf(a.Default), Min: a.Min,
			Value: written(a.Answer), Default: written(a.Default), Chosen: a.Chosen,
		})
	}
	r.Unused = slices.Sorted(maps.Keys(unused))
}

func kindOf(answer value.Value) Kind {
	switch answer.(type) {
	case value.Int:
		return Count
	case value.Bool:
		return YesNo
	}
	return Text
}

// written is an answer as the learner would type it.
func written(answer value.Value) string {
	switch answer {
	case value.Bool(true):
		return "yes"
	case value.Bool(false):
		return "no"
	}
	return fmt.Sprint(answer)
}
