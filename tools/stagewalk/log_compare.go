package main

import (
	"fmt"

	"github.com/stagewalk/stagewalk/core/history/logreport"
	"github.com/stagewalk/stagewalk/core/vocab"
)

func (w reportWriter) comparison(c *logreport.Comparison) {
	for side, s := range c.Reports {
		w.line(0, vocab.Say("log.compare.side", logreport.SideName(side), s.Title()))
	}
	rows := [][]vocab.Value{{nil, logreport.SideName(0), logreport.SideName(1), vocab.Say("log.compare.change")}}
	for _, d := range c.Totals {
		rows = append(rows, []vocab.Value{d.Name, d.Sides[0], d.Sides[1], d.Change()})
	}
	fmt.Fprintln(w.out)
	w.grid(0, rows)
	if len(c.Stages) > 0 {
		w.heading("log.compare.stages")
		rows = [][]vocab.Value{append(vocab.ListOf(c.Stages[0].Figures, func(d logreport.Difference) vocab.Message { return d.Name }), nil)}
		for _, pair := range c.Stages {
			rows = append(rows, append(vocab.ListOf(pair.Figures, logreport.Difference.Both), vocab.Text(pair.Name)))
		}
		w.grid(1, rows)
	}
	if len(c.Plans)+c.SamePlans > 0 {
		w.heading("log.compare.plans")
		w.line(1, c.PlanCounts())
	}
	for _, pair := range c.Plans {
		for side, q := range pair.Queries {
			if q != nil {
				fmt.Fprintln(w.out)
				w.line(1, vocab.Say("log.compare.side", logreport.SideName(side), vocab.Say("log.text.query", vocab.Number(q.ID), vocab.Text(q.Label))))
				w.report = c.Reports[side]
				w.plan(1, q, pair.Outlines[side], []string{"- ", "+ "}[side])
			}
		}
	}
}
