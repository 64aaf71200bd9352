package main

import (
	"bufio"
	"fmt"
	"io"
	"strings"

	"github.com/stagewalk/stagewalk/core/engine"
	"github.com/stagewalk/stagewalk/core/messages"
	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/vocab"
)

type traceCmd struct {
	scenarioFlags

	Depth string `enum:"lines,calls,events" default:"lines" help:"Print every line, one step for each call, or only the events."`
}

func (*traceCmd) Help() string {
	return `Examples:

	stagewalk trace wordcount.py
	stagewalk trace --depth events --lang zh join.scala`
}

func (cmd *traceCmd) Run(c *console) error {
	result, speaker, err := cmd.run(c, engine.Options{Record: true})
	if err != nil {
		return err
	}
	depths := map[string]trace.Depth{"lines": trace.Lines, "calls": trace.Calls, "events": trace.Events}
	out := bufio.NewWriter(c.out)
	writeTranscript(out, result.Trace, depths[cmd.Depth], speaker)
	if err := out.Flush(); err != nil {
		return err
	}
	return cmd.report(c, result, speaker)
}

// deepestIndent keeps a recursion of thousands of calls from filling the screen with spaces.
const deepestIndent = 16

// writeTranscript prints each step's sentence under its chapter and, unless only events are shown, its call.
func writeTranscript(out io.Writer, t *trace.Trace, depth trace.Depth, speaker messages.Speaker) {
	var chapter trace.Chapter
	var stack []*trace.Frame // the calls that have been printed and have not returned
	line := func(indent int, text string) {
		fmt.Fprintln(out, strings.Repeat("  ", min(indent, deepestIndent))+harmless(text))
	}
	for i := range t.Len() {
		if !t.Shows(i, depth) {
			continue
		}
		if now := t.Chapters.At(i); now != chapter {
			chapter = now
			line(0, "== "+chapterTitle(chapter, speaker))
		}
		step := t.Step(i)
		for len(stack) > 0 && !stack[len(stack)-1].Holds(i) {
			stack = stack[:len(stack)-1]
		}
		if depth != trace.Events && (len(stack) == 0 || stack[len(stack)-1] != step.Frame) {
			line(len(stack), signature(step.Frame, speaker))
			stack = append(stack, step.Frame)
		}
		line(len(stack), "- "+sentence(speaker, step.Message()))
	}
}

func chapterTitle(chapter trace.Chapter, speaker messages.Speaker) string {
	if chapter.Job < 0 {
		return speaker.Say(chapter.Key)
	}
	return speaker.Say(chapter.Key) + " (" + speaker.Text(vocab.Job(chapter.Job)) + ")"
}

func signature(frame *trace.Frame, speaker messages.Speaker) string {
	args := make([]string, len(frame.Args))
	for i, arg := range frame.Args {
		args[i] = speaker.Text(arg)
	}
	return frame.Listing.Name + "(" + strings.Join(args, ", ") + ")"
}
