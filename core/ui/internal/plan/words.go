package plan

import (
	"cmp"
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/insight"
	"github.com/stagewalk/stagewalk/core/messages"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// figures words what is known of a box's output at a step, from the fullest wording to the shortest.
// Until it has run, that is the planner's estimate, which is given only where it decides something.
func (p *Picture) figures(b *box, step int) (wordings []string) {
	var parts []string
	for _, figure := range insight.Measured(b.Operator, step) {
		parts = append(parts, p.say.Text(figure))
	}
	if len(parts) == 0 && b.Estimate != history.Unmeasured && b.Estimate != history.Boundless && (len(b.Inputs) == 0 || b.exchanges()) {
		parts = []string{p.say.Say("planPicture.estimate", vocab.Bytes(b.Estimate))}
	}
	for count := len(parts); count > 0; count-- {
		wordings = append(wordings, strings.Join(parts[:count], " · "))
	}
	return wordings
}

// stageWords names a stage and its state, with and without its number of tasks.
func (p *Picture) stageWords(stage *history.Stage, step int) (full, brief string) {
	state := vocab.Say("graph.stage." + string(cmp.Or(stage.State.At(step), history.StageCreated)))
	brief = messages.Plain(p.say.Sentence(vocab.Say("planPicture.stage", vocab.Stage(stage.ID), state)))
	if !stage.Ran() || stage.Attempts[0].From > step {
		return brief, brief
	}
	return p.say.Say("planPicture.stage", vocab.Text(brief), vocab.Say("why.tasks", vocab.Number(len(stage.Attempts[0].Partitions)))), brief
}

// describe says all that a box shows, and its reasons.
func (p *Picture) describe(b *box, step int) string {
	facts := []string{strings.TrimSpace(b.Name + " " + b.Detail)}
	if b.change != "" && step < p.Query.Until {
		facts = append(facts, p.say.Say("planPicture.change."+string(b.change)))
	}
	if len(b.inputs) > 1 {
		facts = append(facts, p.say.Say("planPicture.reads", vocab.ListOf(b.inputs, func(input *box) vocab.Code { return vocab.Code(input.Name) })))
	}
	if b.Site.Line > 0 {
		facts = append(facts, p.say.Text(vocab.Line(b.Site.Line)))
	}
	if stage := b.stageAt(step); stage != nil {
		facts = append(facts, p.say.Text(vocab.Stage(stage.ID)))
	}
	if figures := p.figures(b, step); len(figures) > 0 {
		facts = append(facts, figures[0])
	}
	head := vocab.Say("planPicture.facts", vocab.Text(strings.Join(facts, " · ")))
	return p.sentences(slices.Concat(vocab.List{head}, notesOf(b, true)))
}
