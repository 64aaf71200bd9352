package machines

import (
	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/ui/internal/picture"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// This file is the inside of a shuffle file: a bucket for each reducer, and the rows in it.

const (
	// mostBuckets is the most that a shuffle file is opened to show, and mostChipLines how many lines of rows each may take.
	mostBuckets, mostChipLines = 4, 3
	chipGap                    = 3
)

// A form is how far a tile is opened.
type form struct{ buckets, chipLines int }

func (f form) lines() int { return 1 + f.buckets*(1+f.chipLines) }

// forms returns the ways to show a thing by itself in some width, the fullest first.
func (p *Picture) forms(t *thing, width float64) [3]form {
	written := p.written(t)
	if written == nil || written.Reducers > mostBuckets {
		return [3]form{}
	}
	counted := form{buckets: written.Reducers}
	full := counted
	for reducer := range written.Reducers {
		lines, fits := p.chipLines(p.rowsIn(t, reducer), width-4*coreGap)
		if !fits || len(lines) > mostChipLines || len(lines) == 0 && written.For(reducer).Bytes > 0 {
			return [3]form{counted, counted}
		}
		full.chipLines = max(full.chipLines, len(lines))
	}
	return [3]form{full, counted}
}

// rowsIn returns the rows of a bucket, or none unless all are known.
func (p *Picture) rowsIn(file *thing, reducer int) []history.Row {
	if seen := p.run.Rows[file.maker.ID]; seen != nil {
		if bucket := seen.Bucket(reducer); bucket.Whole && bucket.Count == len(bucket.First) {
			return bucket.First
		}
	}
	return nil
}

// A chipLine is rows side by side, drawn rightwards from the point 0, 0.
type chipLine struct {
	figure string
	width  float64
}

// chipLines wraps rows to a width. They do not fit if one alone is wider.
func (p *Picture) chipLines(rows []history.Row, room float64) (lines []chipLine, fits bool) {
	for _, row := range rows {
		figure, width := p.flow.Chip(row)
		if width > room {
			return nil, false
		}
		if len(lines) == 0 || lines[len(lines)-1].width+chipGap+width > room {
			lines = append(lines, chipLine{width: -chipGap})
		}
		last := &lines[len(lines)-1]
		last.figure += placed(figure, point{X: last.width + chipGap + width/2})
		last.width += chipGap + width
	}
	return lines, true
}

// placed moves a figure to a point.
func placed(figure string, at point) string {
	var group picture.Markup
	group.Add(`<g transform="translate(% %)">`, at.X, at.Y)
	return group.String() + figure + `</g>`
}

func (t *tile) bucketAt(reducer int) rect {
	height := float64((1 + t.chipLines) * line)
	return rect{X: t.rect.X + 3, Y: t.rect.Y + line - 3 + float64(reducer)*height, W: t.rect.W - 6, H: height - 2}
}

func (c *canvas) bucket(t *tile, reducer int, read bool) {
	r, size := t.bucketAt(reducer), c.amount(c.written(t.things[0]).For(reducer))
	c.Add(`<rect class="machines-bucket%" % rx="4"/>`, when(read, " machines-taken"), r)
	if written := c.written(t.things[0]); t.chipLines == 0 && !written.Total.Assumed && written.Total.Rows > 0 {
		share := r.Grow(-1)
		share.W *= float64(written.For(reducer).Rows) / float64(written.Total.Rows)
		c.Add(`<rect class="machines-share" % rx="3"/>`, share)
	}
	top := within(r, 0)
	label := top
	label.W -= picture.TextWidth(c.say.Text(size), textSize) + padding
	taken := c.text("", label, vocab.Say("machines.bucket", vocab.Number(reducer)), vocab.Say("machines.bucket.short", vocab.Number(reducer)))
	c.aside("machines-label", top, taken, size)
	if t.chipLines > 0 {
		lines, _ := c.chipLines(c.rowsIn(t.things[0], reducer), t.rect.W-4*coreGap)
		for i, each := range lines {
			c.WriteString(placed(each.figure, point{X: top.X, Y: r.Y + float64((i+1)*line) + 7}))
		}
	}
}
