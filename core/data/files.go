package data

import (
	"bytes"
	"encoding/json"
	"errors"
	"path"
	"slices"
	"strings"
	"unicode/utf8"
)

// Files is what a program can read. Its paths are as CleanPath leaves them.
type Files interface {
	// Stat describes a file or a folder, and List what a folder holds, in the order of their names.
	Stat(path string) (Entry, bool)
	List(folder string) []Entry
	Read(path string) (string, error)
	// ReadParquet gives the table in a Parquet file, as the text that core/sql/sources reads.
	ReadParquet(path string) (string, error)
	// Absolute is the path that Spark would show for a file.
	Absolute(path string) string
}

// ErrNoParquetReader is the error of Files that have been given none.
var ErrNoParquetReader = errors.New("no reader of Parquet")

// An Entry is a file or a folder.
type Entry struct {
	Path   string
	Size   int64
	Folder bool
}

// CleanPath gives one spelling for all the ways to write a path, such as "./a.txt" and "a.txt".
func CleanPath(name string) string { return path.Clean(strings.TrimPrefix(name, "file:")) }

// A File is one that a scenario carries or a program saved. Its content need not be UTF-8.
type File struct {
	Path, Content string
}

// storedFile is a File in JSON, where it is at most twice as long. What is not plain text is in Base64.
type storedFile struct {
	Path  string `json:"path"`
	Text  string `json:"text,omitempty"`
	Bytes []byte `json:"base64,omitempty"`
}

func (f File) MarshalJSON() ([]byte, error) {
	stored := storedFile{Path: f.Path, Text: f.Content}
	takesSixBytes := func(r rune) bool { return r < ' ' && r != '\t' && r != '\n' && r != '\r' }
	if !utf8.ValidString(f.Content) || strings.ContainsFunc(f.Content, takesSixBytes) {
		stored = storedFile{Path: f.Path, Bytes: []byte(f.Content)}
	}
	var text bytes.Buffer
	encoder := json.NewEncoder(&text)
	encoder.SetEscapeHTML(false)
	err := encoder.Encode(stored)
	return text.Bytes(), err
}

func (f *File) UnmarshalJSON(text []byte) error {
	var stored storedFile
	decoder := json.NewDecoder(bytes.NewReader(text))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(&stored)
	*f = File{stored.Path, stored.Text + string(stored.Bytes)}
	return err
}

// A Folder holds files in memory, by their clean paths.
type Folder map[string]string

// FolderOf holds the given files.
func FolderOf(files []File) Folder {
	folder := Folder{}
	for _, file := range files {
		folder[CleanPath(file.Path)] = file.Content
	}
	return folder
}

func (f Folder) Stat(name string) (Entry, bool) {
	if content, ok := f[name]; ok {
		return Entry{Path: name, Size: int64(len(content))}, true
	}
	return Entry{Path: name, Folder: true}, len(f.List(name)) > 0
}

func (f Folder) List(folder string) (entries []Entry) {
	for name, content := range f {
		entry := Entry{Path: name, Size: int64(len(content))}
		for parent := path.Dir(name); parent != entry.Path; parent = path.Dir(parent) {
			if parent == folder {
				entries = append(entries, entry)
			}
			entry = Entry{Path: parent, Folder: true}
		}
	}
	slices.SortFunc(entries, func(a, b Entry) int { return strings.Compare(a.Path, b.Path) })
	return slices.Compact(entries)
}

func (f Folder) Read(name string) (string, error) { return f[name], nil }

func (Folder) ReadParquet(string) (string, error) { return "", ErrNoParquetReader }

func (Folder) Absolute(name string) string { return path.Join("/", name) }

// WithParquet gives files a reader of Parquet, which is handed a file's content.
func WithParquet(files Files, read func(content string) (string, error)) Files {
	return withParquet{files, read}
}

type withParquet struct {
	Files
	read func(content string) (string, error)
}

func (f withParquet) ReadParquet(name string) (string, error) {
	content, err := f.Read(name)
	if err != nil {
		return "", err
	}
	return f.read(content)
}
