package view

import (
	"fmt"
	"slices"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/stagewalk/stagewalk/core/trace"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// mostMembers is how many of a variable's members are drawn: the newest.
const mostMembers = 16

func (s screen) variables(frame *trace.Frame) g.Node {
	if frame == nil {
		return nil
	}
	var rows g.Group
	for i, arg := range frame.Args[:min(len(frame.Args), len(frame.Listing.Params))] {
		rows = append(rows, variableRow(frame.Listing.Params[i], "set", s.chips([]trace.Member{{Value: arg}})))
	}
	return h.Dl(rows, g.Map(frame.Variables(s.Step), s.variable))
}

func (s screen) variable(v *trace.Variable) g.Node {
	members := v.At(s.Step)
	changed := slices.ContainsFunc(members, func(m trace.Member) bool { return m.Added || m.Removed })
	chips, shape := s.chips(members), "set"
	if v.Shape == trace.Stack {
		slices.Reverse(chips)
		shape = "stack"
	}
	return variableRow(v.Name, shape, chips, g.If(changed, reveal(s.Step)))
}

func variableRow(name, shape string, chips g.Group, more ...g.Node) g.Node {
	return h.Div(h.Data("variable", name), g.Group(more), h.Dt(g.Text(name)), h.Dd(h.Class(shape), chips))
}

// chips draws members one by one, and a member that is a list item by item.
func (s screen) chips(members []trace.Member) g.Group {
	if len(members) == 1 {
		if list, ok := members[0].Value.(vocab.List); ok {
			whole := members[0]
			members = make([]trace.Member, len(list))
			for i, item := range list {
				members[i] = trace.Member{Value: item, Added: whole.Added}
			}
		}
	}
	var chips g.Group
	if len(members) == 0 {
		return append(chips, h.Span(h.Class("nothing"), s.text("variables.empty")))
	}
	if older := len(members) - mostMembers; older > 0 {
		chips = append(chips, h.Span(h.Class("nothing"), s.text("name.more", vocab.Number(older))))
		members = members[older:]
	}
	for _, member := range members {
		chips = append(chips, s.chip(member))
	}
	return chips
}

func (s screen) chip(member trace.Member) g.Node {
	value := member.Value
	content := g.Group{
		g.Text(s.brief(value)),
		g.If(member.Added, h.Span(h.Class("unseen"), s.text("variables.added"))),
		g.If(member.Removed, h.Span(h.Class("unseen"), s.text("variables.removed"))),
	}
	look := []string{"chip", kindOf(value), when(member.Added, "added"), when(member.Removed, "removed")}
	if kindOf(value) == "" {
		return h.Span(classes(look...), content)
	}
	return h.Button(classes(append(look, when(value == s.Selected, "selected"))...), subject(value), content)
}

// brief names a value in few characters.
func (s screen) brief(value vocab.Value) string {
	switch v := value.(type) {
	case vocab.Partition:
		return fmt.Sprintf("%s / %d", s.say.Text(vocab.RDD(v.RDD)), v.Index)
	case vocab.Shuffle:
		if shuffle := s.Run.History.Shuffle(int(v)); shuffle != nil {
			return s.say.Say("variables.shuffle", v, vocab.RDD(shuffle.MapRDD))
		}
	}
	return s.say.Text(value)
}
