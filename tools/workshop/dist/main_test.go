package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/google/go-cmp/cmp"

	"github.com/stagewalk/stagewalk/tools/workshop/internal/bundle"
)

func TestRelease(t *testing.T) {
	files, err := release("v1", fstest.MapFS{"assets/a.js": {Data: []byte("script")}},
		map[string][]byte{bundle.NoticesFile: []byte("notices")},
		func(system, arch string) ([]byte, error) { return []byte(system + "/" + arch), nil })
	if err != nil {
		t.Fatal(err)
	}

	sums := string(files["SHA256SUMS"].Data)
	if got := strings.Count(sums, "\n"); got != 8 {
		t.Errorf("got %d checksums, want those of six binaries, the site and the notices:\n%s", got, sums)
	}
	linux := files["stagewalk-v1-linux-arm64.tar.gz"].Data
	if want := fmt.Sprintf("%x  stagewalk-v1-linux-arm64.tar.gz\n", sha256.Sum256(linux)); !strings.Contains(sums, want) {
		t.Errorf("the checksums lack %q", want)
	}

	compressed, err := gzip.NewReader(bytes.NewReader(linux))
	if err != nil {
		t.Fatal(err)
	}
	var listing []string
	for archive := tar.NewReader(compressed); ; {
		header, err := archive.Next()
		if err != nil {
			break
		}
		listing = append(listing, fmt.Sprint(header.FileInfo().Mode(), " ", header.Name))
	}
	if diff := cmp.Diff([]string{
		"drwxr-xr-x stagewalk-v1-linux-arm64/",
		"-rw-r--r-- stagewalk-v1-linux-arm64/THIRD-PARTY-NOTICES.txt",
		"-rwxr-xr-x stagewalk-v1-linux-arm64/stagewalk",
	}, listing); diff != "" {
		t.Errorf("the tar file (-want +got):\n%s", diff)
	}

	for name, want := range map[string]string{
		"stagewalk-v1-windows-amd64/stagewalk.exe":  "windows/amd64",
		"stagewalk-v1-site/assets/a.js":             "script",
		"stagewalk-v1-site/THIRD-PARTY-NOTICES.txt": "notices",
	} {
		folder, _, _ := strings.Cut(name, "/")
		data := files[folder+".zip"].Data
		archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
		if err != nil {
			t.Fatal(err)
		}
		if got, err := fs.ReadFile(archive, name); string(got) != want {
			t.Errorf("%s: got %q, %v; want %q", name, got, err, want)
		}
	}
}
