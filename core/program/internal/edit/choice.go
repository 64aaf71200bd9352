package edit

import (
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/infer"
	"github.com/stagewalk/stagewalk/core/program/internal/spark"
	"github.com/stagewalk/stagewalk/core/program/internal/syntax"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// NoSite stands for an RDD that is not given.
const NoSite = -1

// A Choice is one entry of the builder's menu.
type Choice struct {
	spark.Operator
	// ID is the operator's name and, for a source, the type of its Rows.
	ID, Rows string
	// Code is the call that would be written.
	Code string
	// Misfit says why the operator cannot take these rows. Its Key is empty if it can.
	Misfit vocab.Message
}

// Choices lists the operators of a kind for the RDD made at a site.
// With another site, it lists only those that take both RDDs.
func (p *Program) Choices(kind spark.Kind, site, other int) (choices []Choice) {
	if kind == spark.Source {
		for _, s := range sources {
			operator, _ := p.operator(s.operators)
			choices = append(choices, Choice{Operator: operator, ID: s.operators + " " + s.rows, Rows: s.rows, Code: s.operators + p.either(s.scala, s.python)})
		}
		return choices
	}
	rows, name := p.glance(site)
	otherRows, otherName := p.glance(other)
	fill := strings.NewReplacer("NAME", name, "(other)", "("+otherName+")")
	for _, operator := range p.operators {
		if _, offered := ruleOf(operator.Name); !offered || operator.Kind != kind || other != NoSite && operator.Inputs() < 2 {
			continue
		}
		choice := Choice{Operator: operator, ID: operator.Name, Code: operator.Name}
		choice.Misfit = attempt(func() { choice.Code = fill.Replace(p.callsOf(operator, rows, otherRows)[0]) })
		choices = append(choices, choice)
	}
	slices.SortStableFunc(choices, func(a, b Choice) int { return a.rank() - b.rank() })
	return choices
}

// rank puts the commonest operators first, and those that do not fit last.
func (c Choice) rank() int {
	rank := slices.Index(commonest, c.Name)
	if rank < 0 {
		rank = len(commonest)
	}
	if c.Misfit.Key != "" {
		rank += len(commonest) + 1
	}
	return rank
}

// glance returns the rows and the variable of the RDD made at a site, as far as it has them.
func (p *Program) glance(site int) (rows infer.Type, name string) {
	name = "…"
	attempt(func() {
		l := p.at(site)
		if rows = p.rows(l.node); p.variable(l) != nil {
			name = p.variable(l).Name
		}
	})
	return rows, name
}

// check matches rows against what an operator takes, and says why Spark would reject them.
func (p *Program) check(operator string, rows, other infer.Type) vocab.Message {
	rule, _ := ruleOf(operator)
	m := newMatch()
	for side, pattern := range []string{rule.takes, rule.other} {
		switch t := []infer.Type{rows, other}[side]; {
		case pattern == "" || m.fits(pattern, t):
		case !newMatch().fits(strings.ToLower(pattern), t):
			return vocab.Say("builder.needsPairs", vocab.Code(operator), shown(t))
		default:
			return vocab.Say("builder.needsPlain", vocab.Code(operator), shown(t))
		}
	}
	if m.clashed && !p.python {
		return vocab.Say("builder.needsAlike", vocab.Code(operator), shown(rows), shown(other))
	}
	return vocab.Message{}
}

func shown(t infer.Type) vocab.Code { return vocab.Code(infer.Write(t)) }

// callsOf returns the ways to call an operator on some rows, the best first. There is at least one.
func (p *Program) callsOf(operator spark.Operator, rows, other infer.Type) []string {
	if misfit := p.check(operator.Name, rows, other); misfit.Key != "" {
		panic(refusal{misfit})
	}
	var sure, likely []string
	listed := false
	for _, s := range snippets {
		if !slices.Contains(strings.Fields(s.operators), operator.Name) {
			continue
		}
		listed = true
		code, m := operator.Name+p.either(s.scala, s.python), newMatch()
		if fits := m.fits(s.rows, rows); fits && m.guessed {
			likely = append(likely, code)
		} else if fits {
			sure = append(sure, code)
		}
	}
	switch {
	case !listed:
		return []string{operator.Name + operator.Example}
	case sure != nil:
		return sure
	case likely == nil:
		refuse("builder.needsNumbers", vocab.Code(operator.Name), shown(rows))
	}
	return likely[len(likely)-1:] // the one that assumes least
}

// upset returns a call that suited its rows in the program before, and does not suit those it has now.
func (p *Program) upset(before *Program) (link, bool) {
	earlier := map[int]link{}
	for _, l := range before.links {
		earlier[before.origins[l.name.Start]] = l
	}
	for _, l := range p.links {
		was, existed := earlier[p.origins[l.name.Start]]
		if !existed || p.origins[l.name.Start] < 0 || p.input(l) == nil {
			continue
		}
		changed := func(now, then syntax.Node) bool { return differ(p.rows(now), before.rows(then)) }
		if !changed(l.receiver, was.receiver) && !changed(l.other(), was.other()) {
			continue
		}
		if takesFunction(l) || attempt(func() { p.callsOf(l.Operator, p.rows(l.receiver), p.rows(l.other())) }).Key != "" {
			return l, true
		}
	}
	return link{}, false
}
