package course

import (
	"fmt"
	"io"
	"strings"

	"github.com/stagewalk/stagewalk/core/engine"
	"github.com/stagewalk/stagewalk/core/messages"
	"github.com/stagewalk/stagewalk/core/tutor"
)

// A transcript writes a page as text, so that its author can read it beside the steps that it shows.
type transcript struct {
	out       io.Writer
	say       messages.Speaker
	scene     *tutor.Scene
	run       *engine.Result
	preferred string
}

func (t transcript) write(lesson *tutor.Lesson) {
	page := t.scene.Page
	fmt.Fprintf(t.out, "\n== %s/%s (%s)\n", lesson.ID, page.ID, t.preferred)
	t.step("stop", t.scene.Step)
	t.words(page.Text, t.scene.Step)
	if page.Question != nil {
		t.words(page.Question.Ask, t.scene.Step)
	}
	for _, round := range t.scene.Rounds {
		if round.Prompt.Key != "" {
			fmt.Fprint(t.out, t.say.Text(round.Prompt), " ")
		}
		fmt.Fprintln(t.out, "->", t.say.Text(round.Answer))
	}
	if t.scene.Then != t.scene.Step {
		t.step("then", t.scene.Then)
	}
	t.words(page.After, t.scene.Then)
}

func (t transcript) step(label string, i int) {
	if i < t.run.Trace.Len() {
		step := t.run.Trace.Step(i)
		fmt.Fprintf(t.out, "[%s: %s] %s\n", label, step.Message().Key, t.say.Text(step.Message()))
	}
}

func (t transcript) words(words tutor.Words, step int) {
	prose, _ := t.scene.Read(words[messages.English], step, t.preferred) // the checker reports the problems
	if text := strings.TrimSpace(plain(t.say, prose)); text != "" {
		fmt.Fprintln(t.out, text)
	}
}

// plain returns prose without its formatting.
func plain(say messages.Speaker, prose tutor.Prose) string {
	var text strings.Builder
	for _, node := range prose {
		switch {
		case len(node.Children) > 0:
			text.WriteString(plain(say, node.Children))
		case node.Value != nil:
			text.WriteString(say.Text(node.Value))
		default:
			text.WriteString(node.Text)
		}
		switch node.Kind {
		case tutor.Paragraph, tutor.Item, tutor.Row, tutor.CodeBlock, tutor.Note:
			text.WriteString("\n")
		case tutor.Cell, tutor.HeaderCell:
			text.WriteString("\t")
		}
	}
	return text.String()
}
