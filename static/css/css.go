// Package css lends the pictures' stylesheets to exported files, so that they look as the page does.
package css

import "embed"

//go:embed graph*.css
var sheets embed.FS

// Pictures returns the text of graph.css and of each graph-NAME.css.
func Pictures() (text string) {
	files, _ := sheets.ReadDir(".") // what is embedded can always be read
	for _, file := range files {
		sheet, _ := sheets.ReadFile(file.Name())
		text += string(sheet)
	}
	return text
}
