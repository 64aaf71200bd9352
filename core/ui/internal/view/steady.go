package view

import (
	"strings"

	g "maragu.dev/gomponents"
)

// Steady holds the markup that stays the same while only the cursor moves, which is most of the page.
// Its owner empties it after any other change.
type Steady map[string]g.Node

// once draws elements that depend on the cursor, and on whether it is playing, only through their key.
func (s screen) once(key string, draw func() g.Node) g.Node {
	node, drawn := s.steady[key]
	if !drawn {
		var markup strings.Builder
		_ = g.Group{draw()}.Render(&markup) // a Builder never fails
		node = g.Raw(markup.String())
		s.steady[key] = node
	}
	return node
}
