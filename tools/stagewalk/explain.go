package main

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"github.com/stagewalk/stagewalk/core/engine"
	"github.com/stagewalk/stagewalk/core/insight"
	"github.com/stagewalk/stagewalk/core/messages"
	"github.com/stagewalk/stagewalk/core/ui"
	"github.com/stagewalk/stagewalk/core/vocab"
)

type explainCmd struct {
	scenarioFlags

	JSON    bool `name:"json" xor:"format" help:"Print the RDDs, jobs and stages as JSON."`
	SVG     bool `name:"svg" xor:"format" help:"Draw the graph and its stages as SVG."`
	Mermaid bool `xor:"format" help:"Draw them as a Mermaid flowchart."`
}

func (*explainCmd) Help() string {
	return `Examples:

	stagewalk explain wordcount.py
	stagewalk explain --json PageRank.scala -- links.txt 10
	stagewalk explain --svg join.scala > join.svg
	stagewalk explain --assume partitions.book.txt=8 wordcount.py
	stagewalk explain scenario.stagewalk.json`
}

func (cmd *explainCmd) Run(c *console) error {
	var advice []insight.Advice
	result, speaker, err := cmd.runThen(c, engine.Options{}, func(result *engine.Result, options engine.Options) {
		if !cmd.JSON && !cmd.SVG && !cmd.Mermaid {
			advice = insight.Read(result).Advise(options)
		}
	})
	if err != nil {
		return err
	}
	out := bufio.NewWriter(c.out)
	switch {
	case cmd.JSON:
		err = writeJSON(out, engine.Summarize(result.History))
	case cmd.SVG:
		_, err = out.WriteString(ui.SVG(result.History, speaker))
	case cmd.Mermaid:
		_, err = out.WriteString(ui.Mermaid(result.History, speaker))
	default:
		explain(out, result, advice, speaker)
	}
	if err == nil {
		err = out.Flush()
	}
	if err != nil {
		return err
	}
	return cmd.report(c, result, speaker)
}

// explain prints a run's plans, jobs and stages, each with its reasons, and then the advice.
func explain(out io.Writer, result *engine.Result, allAdvice []insight.Advice, speaker messages.Speaker) {
	if len(result.History.Jobs) == 0 {
		return
	}
	reading := insight.Read(result)
	say := func(indent int, text vocab.Value) {
		fmt.Fprintln(out, strings.Repeat("  ", indent)+harmless(messages.Plain(speaker.Sentence(text))))
	}
	why := func(indent int, subject vocab.Value) {
		explanation := reading.Why(subject)
		say(indent, explanation.Title)
		for _, reason := range explanation.Reasons {
			say(indent+1, reason)
		}
	}
	for _, job := range result.History.Jobs {
		if q := result.History.QueryOf(job.ID); q != nil && q.Jobs[0] == job.ID {
			for _, line := range reading.TellPlan(q) {
				say(line.Depth, line.Text)
			}
			fmt.Fprintln(out)
		}
		why(0, vocab.Job(job.ID))
		for _, id := range job.Stages {
			why(1, vocab.Stage(id))
		}
		fmt.Fprintln(out)
	}
	say(0, reading.Total())
	for _, advice := range allAdvice {
		fmt.Fprintln(out)
		say(0, vocab.Say("advice.heading", vocab.Line(advice.Line), advice.Title))
		say(1, advice.Finding)
		say(1, advice.Remedy)
	}
}
