// Package folder names the folders of the parts, which the bundler fills and package site reads.
// It stands apart from site so that the bundler need not compile the course and the page.
package folder

const (
	Assets     = "assets"     // files to be named by their content; also their folder in the site
	Compressed = "compressed" // ready-made copies of the largest assets, such as page.wasm.br
	Lessons    = "lessons"    // the sources of the built-in course
	Public     = "public"     // files for the top of the site, under their own names
)
