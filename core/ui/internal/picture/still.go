package picture

import "github.com/stagewalk/stagewalk/static/css"

// A Still is a picture at one step.
type Still struct {
	Picture Picture
	State   State
}

const titleHeight, titleIndent = 26, 10

func (s Still) draw() (elements string, marks Marks) {
	s.State.Still = true
	marks = s.Picture.Marks(s.State)
	return s.Picture.Contents(marks, false) + marks.Scene, marks
}

// Document returns an SVG file that shows stills one under another. If there are several, each has its title.
func Document(stills ...Still) string {
	var body Markup
	var size Rect
	for _, still := range stills {
		elements, marks := still.draw()
		if len(stills) > 1 {
			size.H += titleHeight
			body.Add(`<text class="graph-heading" x="%" y="%">%</text>`, titleIndent, size.H-4, still.Picture.Title())
		}
		bounds := still.Picture.Bounds().Union(marks.Focus)
		body.Add(`<g transform="translate(% %)">`, -bounds.X, size.H-bounds.Y)
		body.WriteString(elements + marks.Overlay + "</g>\n")
		size.W, size.H = max(size.W, bounds.W), size.H+bounds.H
	}
	var file Markup
	file.Add(`<svg xmlns="http://www.w3.org/2000/svg" class="graph graph-file" role="img" width="%" height="%" viewBox="0 0 % %">`,
		size.W, size.H, size.W, size.H)
	if len(stills) > 0 {
		file.Add(`<title>%</title>`, stills[0].Picture.Title())
	}
	file.WriteString("<style><![CDATA[\n" + css.Pictures() + "]]></style>\n")
	file.Add(`<rect class="graph-paper" %/>`, size)
	return file.String() + body.String() + "</svg>\n"
}

// Inline returns an svg element for the page, beside its live picture: it has no ids, styles or buttons.
func (s Still) Inline() string {
	var svg Markup
	bounds := s.Picture.Bounds()
	svg.Add(`<svg class="graph" role="img" aria-label="%" width="%" height="%" viewBox="% % % %">`,
		s.Picture.Title(), bounds.W, bounds.H, bounds.X, bounds.Y, bounds.W, bounds.H)
	elements, _ := s.draw()
	return svg.String() + elements + "</svg>"
}
