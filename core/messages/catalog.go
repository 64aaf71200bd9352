// Package messages turns messages into text in the reader's language.
//
// A language is a folder in catalogs/. Its files hold lines of "key = text", in which
// {0} is an argument, {0|one|many} picks a word by a number or the length of a list,
// backticks mark code, and {{ is a brace.
package messages

import (
	"cmp"
	"embed"
	"io/fs"
	"maps"
	"slices"
	"strings"
)

//go:embed catalogs/*/*.txt
var files embed.FS

// English is the language that the others fall back on.
const English = "en"

// A Catalog is the texts of one language.
type Catalog struct {
	Language string
	texts    map[string]string
}

// Languages returns the code of every language, English first.
func Languages() []string {
	folders, _ := files.ReadDir("catalogs") // embedded, so it is there
	languages := []string{English}
	for _, folder := range folders {
		if folder.Name() != English {
			languages = append(languages, folder.Name())
		}
	}
	return languages
}

// Load returns the catalog of a language such as "zh" or "zh-CN", or English if there is none.
func Load(language string) *Catalog {
	language, _, _ = strings.Cut(strings.ToLower(language), "-")
	catalog := &Catalog{Language: English, texts: read(English)}
	if language != English && slices.Contains(Languages(), language) {
		catalog.Language = language
		maps.Copy(catalog.texts, read(language))
	}
	return catalog
}

func read(language string) map[string]string {
	texts := map[string]string{}
	names, _ := fs.Glob(files, "catalogs/"+language+"/*.txt")
	for _, name := range names {
		content, _ := files.ReadFile(name)
		for line := range strings.Lines(string(content)) {
			if key, text, ok := strings.Cut(line, " = "); ok && !strings.HasPrefix(key, "#") {
				texts[strings.TrimSpace(key)] = strings.TrimSuffix(text, "\n")
			}
		}
	}
	return texts
}

// Has reports whether there is a text for key.
func (c *Catalog) Has(key string) bool {
	_, ok := c.texts[key]
	return ok
}

// pseudocodePrefix starts the keys that translate a line of a listing. English has none.
const pseudocodePrefix = "code: "

// Pseudocode returns a line of a listing, without its indentation, in the catalog's language.
func (c *Catalog) Pseudocode(line string) string {
	return cmp.Or(c.texts[pseudocodePrefix+strings.ReplaceAll(line, " = ", "=")], line)
}
