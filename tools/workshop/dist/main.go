// Dist writes a release into the folder dist: an archive of the binary for each
// system, a zip of the static site, and their checksums. "make dist" runs it,
// after tools/workshop/bundle.
package main

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"slices"
	"testing/fstest"
	"time"

	"github.com/stagewalk/stagewalk/tools/stagewalk/precompress"
	"github.com/stagewalk/stagewalk/tools/stagewalk/site"
	"github.com/stagewalk/stagewalk/tools/stagewalk/site/folder"
	"github.com/stagewalk/stagewalk/tools/workshop/internal/bundle"
)

func main() {
	if len(os.Args) != 2 {
		fmt.Fprintln(os.Stderr, "usage: dist VERSION")
		os.Exit(2)
	}
	if err := run(os.Args[1]); err != nil {
		fmt.Fprintln(os.Stderr, "dist:", err)
		os.Exit(1)
	}
}

func run(version string) error {
	checkout, err := bundle.Find()
	if err != nil {
		return err
	}
	parts := os.DirFS(checkout.Path(bundle.EmbeddedParts))
	licence, licenceErr := os.ReadFile(checkout.Path("LICENSE"))
	readme, readmeErr := os.ReadFile(checkout.Path("README.md"))
	notices, noticesErr := fs.ReadFile(parts, path.Join(folder.Public, bundle.NoticesFile))
	pages, siteErr := site.Assemble(parts, nil)
	if err := errors.Join(licenceErr, readmeErr, noticesErr, siteErr); err != nil {
		return err
	}
	if pages, err = precompress.Site(pages); err != nil {
		return err
	}
	files, err := release(version, pages,
		map[string][]byte{"LICENSE": licence, "README.md": readme, bundle.NoticesFile: notices},
		func(system, arch string) ([]byte, error) {
			fmt.Printf("building for %s/%s\n", system, arch)
			return checkout.Binary(system, arch, version)
		})
	if err != nil {
		return err
	}
	if err := os.RemoveAll(checkout.Path("dist")); err != nil {
		return err
	}
	return os.CopyFS(checkout.Path("dist"), files)
}

// release returns the files to publish. Each archive has the documents, beside
// the binary or the site, in a folder with the archive's name.
func release(version string, pages fs.FS, documents map[string][]byte, compile func(system, arch string) ([]byte, error)) (fstest.MapFS, error) {
	files := fstest.MapFS{bundle.NoticesFile: {Data: documents[bundle.NoticesFile]}}
	add := func(suffix string, format archiveFormat, contents fstest.MapFS) error {
		name := "stagewalk-" + version + "-" + suffix
		for document, text := range documents {
			contents[document] = &fstest.MapFile{Data: text, Mode: 0o644}
		}
		archive, err := format.pack(name, contents, time.Now())
		files[name+format.extension] = &fstest.MapFile{Data: archive}
		return err
	}

	contents, err := load(pages)
	if err != nil {
		return nil, err
	}
	if err := add("site", zipFormat, contents); err != nil {
		return nil, err
	}
	for _, system := range []string{"linux", "darwin", "windows"} {
		for _, arch := range []string{"amd64", "arm64"} {
			binary, err := compile(system, arch)
			if err != nil {
				return nil, err
			}
			name, format := "stagewalk", tarFormat
			if system == "windows" {
				name, format = "stagewalk.exe", zipFormat
			}
			if err := add(system+"-"+arch, format, fstest.MapFS{name: {Data: binary, Mode: 0o755}}); err != nil {
				return nil, err
			}
		}
	}
	files["SHA256SUMS"] = &fstest.MapFile{Data: checksums(files)}
	return files, nil
}

func load(fsys fs.FS) (fstest.MapFS, error) {
	files := fstest.MapFS{}
	err := fs.WalkDir(fsys, ".", func(name string, entry fs.DirEntry, err error) error {
		if err == nil && !entry.IsDir() {
			files[name] = &fstest.MapFile{Mode: 0o644}
			files[name].Data, err = fs.ReadFile(fsys, name)
		}
		return err
	})
	return files, err
}

// checksums lists files as "sha256sum -c" reads them.
func checksums(files fstest.MapFS) []byte {
	var list []byte
	for _, name := range slices.Sorted(maps.Keys(files)) {
		list = fmt.Appendf(list, "%x  %s\n", sha256.Sum256(files[name].Data), name)
	}
	return list
}
