//go:build js

package dom

import (
	"encoding/json"

	"github.com/stagewalk/stagewalk/core/ui"
)

// Animate ends whatever is moving in the picture and starts some flights, through static/motion.js.
func Animate(flights []ui.Flight) {
	encoded, _ := json.Marshal(flights) // only a point that is no number fails, and then nothing moves
	Loader().Call("animate", string(encoded))
}
