package rows

import (
	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/ui/internal/picture"
)

// Chip draws a row around the point 0, 0, in its key's colour, for another picture to show.
func (r *Run) Chip(seen history.Row) (figure string, width float64) {
	var chip picture.Markup
	text := shortened(seen.Text(), mostLetters)
	width = float64(letters(text))*letterWidth + chipPadding
	chip.Add(`<g class="flow %">`, r.chipClass(seen))
	drawPill(&chip, picture.Rect{X: -width / 2, Y: -chipHeight / 2, W: width, H: chipHeight}, text)
	return chip.String() + "</g>", width
}
