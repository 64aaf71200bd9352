// Package plan draws one version of a query's plan: a box for each operator, with rows flowing from the top down.
// It reads only the history, so it serves an event log as well as a simulated run.
package plan

import (
	"slices"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/insight"
	"github.com/stagewalk/stagewalk/core/messages"
	"github.com/stagewalk/stagewalk/core/ui/internal/picture"
	"github.com/stagewalk/stagewalk/core/vocab"
)

type rect = picture.Rect

// Options say what to draw.
type Options struct {
	Query *history.Query
	// Version is a place in Query.Plans, or -1 before the first.
	Version int
	// Against, if set, is another run's plan. What differs from that is marked, and not what the version changed.
	Against *history.Plan
	// Room is the size in which the picture's text has its natural size.
	Room picture.Point
}

// At chooses the query and the version that a step shows. The history must have a query. The job is the one in hand, or nil.
func At(h *history.History, job *history.Job, step int) Options {
	shown := h.Queries[max(0, slices.IndexFunc(h.Queries, func(q *history.Query) bool { return !q.Internal }))]
	for _, q := range h.Queries {
		if q.From <= step && (q.Holds(step) || !shown.Holds(step) && !q.Internal) {
			shown = q
		}
	}
	if job != nil && job.Holds(step) && h.QueryOf(job.ID) != nil {
		shown = h.QueryOf(job.ID)
	}
	return Options{Query: shown, Version: slices.Index(shown.Plans, shown.PlanAt(step))}
}

// A Picture is a plan that has been laid out.
type Picture struct {
	Options
	history *history.History
	say     messages.Speaker

	// boxes has each after its inputs. It is empty before the first version.
	boxes   []*box
	caption []string
	bounds  rect
	// width is that of the caption and of the widest box.
	width float64
}

// Draw lays out a plan. It gives every operator's reasons if there is room, and else only those of joins and of what has changed.
func Draw(h *history.History, say messages.Speaker, o Options) *Picture {
	p := &Picture{Options: o, history: h, say: say}
	why := vocab.List{vocab.Say("planPicture.notYet")}
	if o.Version >= 0 {
		p.addBoxes()
		why = p.markChanges()
	}
	if p.arrange(why, true); p.bounds.H*LeastScale > o.Room.Y {
		p.arrange(why, false)
	}
	return p
}

func (p *Picture) plan() *history.Plan { return p.Query.Plans[p.Version] }

func (p *Picture) Title() string { return p.say.Say("planPicture.title", insight.NameOfQuery(p.Query)) }
func (p *Picture) Bounds() rect  { return p.bounds }

// BoundsOf returns the rectangle around the operators that have to do with a thing.
func (p *Picture) BoundsOf(value vocab.Value) rect { return around(p.boxesOf(value)) }

func around(boxes []*box) (bounds rect) {
	for _, b := range boxes {
		bounds = bounds.Union(b.rect)
	}
	return bounds
}

// Contents is empty: a plan is small, so all of it is in the scene.
func (p *Picture) Contents(picture.Marks, bool) string { return "" }

func (p *Picture) Marks(state picture.State) picture.Marks {
	c := canvas{Picture: p, State: state, chosen: p.boxesOf(state.Selected)}
	c.Add(`<g class="plan">`)
	c.header()
	for _, b := range p.boxes {
		c.wires(b)
		c.stageLabel(b)
		c.box(b)
	}
	c.Add(`</g>`)
	return picture.Marks{Scene: c.String(), Focus: p.focusAt(state.Step)}
}

// focusAt is the stage that began last, if it runs, or else what has just changed.
func (p *Picture) focusAt(step int) rect {
	var latest *history.Stage
	for _, b := range p.boxes {
		if s := b.stageAt(step); s != nil && s.State.At(step) == history.StageRunning && (latest == nil || s.ID > latest.ID) {
			latest = s
		}
	}
	if p.Version < 0 || !p.Query.Holds(step) {
		return rect{}
	} else if latest != nil && step != p.plan().Step {
		return p.BoundsOf(vocab.Stage(latest.ID))
	} else if changed := p.where(func(b *box) bool { return b.change != "" }); len(changed) > 0 {
		return around(changed)
	}
	return rect{W: p.width, H: phasesHeight}
}

// List tells of the operators in the order in which rows pass them.
func (p *Picture) List(step int) string {
	var list picture.Markup
	list.Add(`<p>%</p>`, p.Title())
	if p.Version < 0 {
		list.Add(`<p>%</p>`, p.say.Say("planPicture.notYet"))
		return list.String()
	}
	list.Add(`<p>%</p><ol>`, p.say.Text(insight.NameOfPlan(p.plan())))
	for _, b := range p.boxes {
		list.Add(`<li>%</li>`, p.describe(b, step))
	}
	return list.String() + `</ol>`
}
