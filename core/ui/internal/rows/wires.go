package rows

import (
	"slices"
	"strconv"

	"github.com/stagewalk/stagewalk/core/ui/internal/picture"
)

// Wires join rows where both ends can be seen, and otherwise cells.

// wire adds a curve from the right side of one rectangle to the left side of another.
func (s *scene) wire(from, to picture.Rect) {
	x, y, endX, endY := from.Right(), from.Centre().Y, to.X, to.Centre().Y
	middle := (x + endX) / 2
	s.Add("M% %C% % % % % %", x, y, middle, y, middle, endY, endX, endY)
}

// beside reports whether no other column lies between an input and its reader.
func (s *scene) beside(input, reader cell) bool {
	return s.cells[reader].X-s.cells[input].Right() <= 2*s.gap+stagePadding || reader.kind == resultKind
}

// farWires draws, under the columns, the wires of a stage that join cells.
func (s *scene) farWires(b *box) {
	for _, strip := range b.strips {
		for _, slot := range strip.slots {
			if strip.kind == fetchedKind {
				for _, c := range slot.cells {
					s.fetchWires(c)
				}
				continue
			}
			reader := slot.cells[0]
			byRow := slices.ContainsFunc(slot.cells, s.wiredByRow)
			s.Add(`<path class="flow-wire" data-state="%" d="`, word(s.held(reader).status != filled, "awaited"))
			for _, input := range reader.inputs() {
				if from, drawn := s.cells[input]; drawn && !(byRow && s.beside(input, reader)) {
					s.wire(from, slot.rect)
				}
			}
			s.Add(`"/>`)
		}
	}
}

func (s *scene) fetchWires(reducer cell) {
	if s.strips[reducer.stage.filesOf(reducer.part)] == nil {
		return
	}
	status := s.held(reducer).status
	s.Add(`<path class="flow-wire flow-fetch" data-state="%" d="`, word(status != filled && status != unknown, "awaited"))
	for _, bucket := range s.drawnBuckets(reducer) {
		// A reducer asks for no bucket that is empty.
		if from, drawn := s.cells[bucket]; drawn && (s.held(bucket).status != filled || s.held(bucket).Count > 0) {
			s.wire(from, s.cells[reducer])
		}
	}
	s.Add(`"/>`)
}

// sources returns the rows in sight that a row was made from.
func (s *scene) sources(r row) []row {
	return slices.DeleteFunc(slices.Clone(r.origin(s.held(r.cell)).rows), func(from row) bool {
		_, seen := s.visible(from)
		return !seen
	})
}

func (s *scene) wiredByRow(c cell) bool {
	return slices.ContainsFunc(s.rowsOf(c), func(r row) bool { return len(s.sources(r)) > 0 })
}

func wiresID(c cell) string { return "wires-" + c.id() }

// nearWires joins each row of a column to those that it was made from.
func (s *scene) nearWires(strip *strip) {
	for _, slot := range strip.slots {
		for _, c := range slot.cells {
			if c.kind == fetchedKind || len(s.rowsOf(c)) == 0 {
				continue
			}
			s.Add(`<path class="flow-wire"`)
			if !s.Still {
				s.Add(` id="%"`, wiresID(c))
			}
			s.Add(` d="`)
			for _, r := range s.rowsOf(c) {
				for _, from := range s.sources(r) {
					if s.beside(from.cell, c) {
						s.link(from, r)
					}
				}
			}
			s.Add(`"/>`)
		}
	}
}

// link wires two rows, if both are in sight. It stops short of a gutter, whose label it would cross.
func (s *scene) link(from, to row) {
	start, seen := s.visible(from)
	if end, alsoSeen := s.visible(to); seen && alsoSeen {
		if s.hasGutter(to.column) {
			end.X = s.cells[to.cell].X
		}
		s.wire(start, end)
	}
}

func (s *scene) trailWires() {
	if s.chosen.column == nil {
		return
	}
	colour := s.run.colourOf(s.held(s.chosen.cell).First[s.chosen.index])
	s.Add(`<path class="flow-trail%" d="`, word(colour >= 0, " flow-key-"+strconv.Itoa(colour)))
	for _, link := range s.trail.links {
		s.link(link[0], link[1])
	}
	s.Add(`"/>`)
}
