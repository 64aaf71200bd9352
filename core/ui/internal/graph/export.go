package graph

import (
	"fmt"
	"strings"
	"unicode"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/messages"
	"github.com/stagewalk/stagewalk/core/ui/internal/picture"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// Mermaid returns a flowchart of some jobs, or of the Lineage, as they are at a step.
func Mermaid(h *history.History, say messages.Speaker, jobs []int, step int) string {
	var chart strings.Builder
	chart.WriteString("flowchart LR\n")
	for i, job := range jobs {
		p := newPicture(h, say, Options{Job: job})
		f := flowchart{&chart, p.viewAt(step), step, fmt.Sprint("j", i), 1}
		if len(jobs) > 1 {
			f.subgraph(f.prefix, p.Title(), f.write)
		} else {
			f.write()
		}
	}
	return chart.String()
}

type flowchart struct {
	out *strings.Builder
	*view
	step   int
	prefix string
	depth  int
}

func (f *flowchart) line(format string, args ...any) {
	fmt.Fprintf(f.out, strings.Repeat("  ", f.depth)+format+"\n", args...)
}

func (f *flowchart) subgraph(id, title string, contents func()) {
	f.line(`subgraph %s["%s"]`, id, mermaidText(title))
	f.depth++
	f.line("direction LR")
	contents()
	f.depth--
	f.line("end")
}

func (f *flowchart) write() {
	for _, b := range f.boxes {
		if stage := f.stage(b); stage != nil && stage.Created <= f.step {
			f.subgraph(fmt.Sprint(f.prefix, "s", b.index), f.describeStage(stage, f.step)+times(b.fold), func() { f.writeNodes(b) })
		} else {
			f.writeNodes(b)
		}
	}
	for _, e := range f.edges {
		if max(f.rdd(e.from).Created, f.rdd(e.to).Created) <= f.step {
			f.line("%sn%d %s %sn%d", f.prefix, e.from.index, f.arrow(e), f.prefix, e.to.index)
		}
	}
}

func (f *flowchart) writeNodes(b *box) {
	for _, n := range b.nodes {
		if r := f.rdd(n); r.Created <= f.step {
			lines := []string{strings.TrimSpace(r.Name+f.idText(r)) + times(n.fold), strings.Join(f.labels(r), " "), f.say.Say("graph.partitions", vocab.Number(r.Partitions))}
			for i, line := range lines {
				lines[i] = mermaidText(line)
			}
			f.line(`%sn%d["%s"]`, f.prefix, n.index, strings.Join(lines, "<br>"))
		}
	}
}

func (f *flowchart) arrow(e *edge) string {
	switch dep := f.dependency(e); {
	case dep.Kind == history.Wide && dep.Shuffle >= 0:
		return `-. "` + mermaidText(f.say.Text(vocab.Shuffle(dep.Shuffle))) + `" .->`
	case dep.Kind == history.Wide:
		return "-.->"
	case dep.Kind == history.Ambiguous:
		return `-- "?" -->`
	}
	return "-->"
}

func times(f *fold) string {
	if f == nil {
		return ""
	}
	return fmt.Sprint(" ×", f.turns)
}

// mermaidText writes as an entity each sign that Mermaid, its Markdown or HTML could act on.
func mermaidText(text string) string {
	var safe strings.Builder
	for _, r := range picture.Printable(text) {
		if r > unicode.MaxASCII || unicode.IsLetter(r) || unicode.IsDigit(r) || r == ' ' || r == ',' {
			safe.WriteRune(r)
		} else {
			fmt.Fprintf(&safe, "#%d;", r)
		}
	}
	return safe.String()
}
