// Package site assembles the static site from its compiled parts and a folder
// of lessons. It needs no toolchain, so the stagewalk binary can do it too.
//
// Each file in the parts' assets folder gets its content's hash into its name.
// Pages and scripts write such a name as {{page.wasm}}. So index.html pins one
// release, and all else that the page loads can be cached for ever.
package site

import (
	"bytes"
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io/fs"
	"maps"
	"path"
	"regexp"
	"slices"
	"strings"
	"testing/fstest"

	"github.com/stagewalk/stagewalk/tools/stagewalk/precompress"
	"github.com/stagewalk/stagewalk/tools/stagewalk/site/folder"
)

const (
	indexPage     = "index.html"
	serviceWorker = "service-worker.js"
	openingMarker = "<!-- opening -->"
)

// Assemble returns the whole site. If lessons is nil, it has the built-in course.
func Assemble(parts, lessons fs.FS) (fs.FS, error) {
	assets, err := readFolder(parts, folder.Assets)
	if err != nil {
		return nil, err
	}
	files, err := readFolder(parts, folder.Public)
	if err != nil {
		return nil, err
	}
	if lessons == nil {
		if lessons, err = fs.Sub(parts, folder.Lessons); err != nil {
			return nil, err
		}
	}
	course, err := compileCourse(lessons)
	if err != nil {
		return nil, err
	}
	assets["course.json"] = course.JSON

	linker := linker{assets: assets, names: map[string]string{}, files: files}
	for name := range assets {
		linker.publish(name)
	}
	files[indexPage] = bytes.Replace(linker.link(files[indexPage]), []byte(openingMarker), course.Opening, 1)
	for name, page := range course.Pages {
		for _, asset := range []string{"style.css", "icon.svg"} {
			page = bytes.ReplaceAll(page, []byte("{{"+asset+"}}"), []byte(linker.publish(asset)))
		}
		files[name] = page
	}
	files[serviceWorker] = append(describeRelease(files), linker.link(files[serviceWorker])...)
	// The compressed copies come after: they are for a server, and not to be kept offline.
	for name, hashed := range linker.names {
		for _, encoding := range precompress.Encodings {
			if data, err := fs.ReadFile(parts, path.Join(folder.Compressed, name+encoding.Suffix)); err == nil {
				files[path.Join(folder.Assets, hashed+encoding.Suffix)] = data
			}
		}
	}

	assembled := fstest.MapFS{}
	for name, data := range files {
		assembled[name] = &fstest.MapFile{Data: data}
	}
	return assembled, nil
}

// readFolder returns the files below dir, by their paths within it.
func readFolder(fsys fs.FS, dir string) (map[string][]byte, error) {
	files := map[string][]byte{}
	err := fs.WalkDir(fsys, dir, func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[strings.TrimPrefix(name, dir+"/")], err = fs.ReadFile(fsys, name)
		}
		return err
	})
	return files, err
}

// A linker moves assets into the site under their hashed names.
type linker struct {
	assets map[string][]byte
	names  map[string]string // from plain to hashed, for those published so far
	files  map[string][]byte
}

var assetReference = regexp.MustCompile(`\{\{[\w-]+\.\w+\}\}`)

// link fills in the names of the assets that text refers to.
func (l linker) link(text []byte) []byte {
	return assetReference.ReplaceAllFunc(text, func(reference []byte) []byte {
		return []byte(l.publish(strings.Trim(string(reference), "{}")))
	})
}

// publish returns an asset's hashed name, or "" if this build lacks the asset.
func (l linker) publish(name string) string {
	data, exists := l.assets[name]
	if hashed, done := l.names[name]; done || !exists {
		return hashed
	}
	extension := path.Ext(name)
	if extension == ".js" {
		data = l.link(data)
	}
	sum := sha256.Sum256(data)
	l.names[name] = fmt.Sprintf("%s.%x%s", strings.TrimSuffix(name, extension), sum[:6], extension)
	l.files[path.Join(folder.Assets, l.names[name])] = data
	return l.names[name]
}

// describeRelease declares the constant that tells the service worker what to keep.
func describeRelease(files map[string][]byte) []byte {
	names := slices.Sorted(maps.Keys(files))
	hash := sha256.New()
	for _, name := range names {
		fmt.Fprintln(hash, name, len(files[name]))
		hash.Write(files[name])
	}
	// The reader of Parquet is large and few need it, so it is fetched only for a program that does.
	names = slices.DeleteFunc(names, func(name string) bool {
		return name == serviceWorker || strings.HasPrefix(name, path.Join(folder.Assets, "parquet."))
	})
	list, _ := json.Marshal(names) // Strings always marshal.
	return fmt.Appendf(nil, "const release = { id: \"%x\", files: %s };\n", hash.Sum(nil)[:6], list)
}
