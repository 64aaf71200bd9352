// Package program reads a Spark driver program, in Scala or Python, and runs it against an
// rdd.Context. Only the driver's own code runs: never a function passed to a transformation.
package program

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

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

// An Input is a program and the learner's choices about it.
type Input struct {
	Text string
	// Language is recognised from the text if it is empty.
	Language Language
	// Arguments are the program's own. If there are none, those it reads become assumptions.
	Arguments []string
	// Assumptions holds the learner's values, by Assumption.Key.
	Assumptions map[string]string
	// Progress, if set, is called every few thousand steps. An error from it ends the run.
	Progress func() error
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
	report := &Report{Language: Language(read.Language)}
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
	host := spark.NewHost(sc, python)
	result, err := eval.Run(eval.Program{
		Source: read.Source, Tree: read.Tree, Echoed: read.Echoed, Rules: rules, Host: host,
		Bounds:    value.Limits{Items: 100_000, Bytes: 100_000},
		Arguments: in.Arguments, Answers: in.Assumptions, Progress: in.Progress,
	})
	if err == nil {
		host.Finish()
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
	for _, printed := range result.Printed {
		r.Printed = append(r.Printed, Printed{printed.At, printed.Text})
	}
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
