package paste

import (
	"encoding/json"
	"errors"
	"strconv"
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/syntax"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A cell of a notebook ends at an offset in the user's text.
type cell struct {
	end    int
	isCode bool
}

// open returns the document in src: the cells of a Jupyter or Zeppelin notebook, or else all of it.
func open(src *syntax.Source) (document, *syntax.Error) {
	body := trimLeft(src.Text)
	inside, isObject := strings.CutPrefix(body, "{")
	if !isObject || !startsWith(trimLeft(inside), `"`) || !contains(inside, `"cells"`, `"paragraphs"`) {
		return document{Excerpt: src.Code()}, nil
	}
	r := notebookReader{text: src.Text, start: len(src.Text) - len(body), cutter: syntax.Cutter{From: src.Code()}}
	if err := json.Unmarshal([]byte(body), new(json.RawMessage)); err != nil {
		at := r.start
		if bad, ok := errors.AsType[*json.SyntaxError](err); ok {
			at += max(0, int(bad.Offset)-1)
		}
		return document{}, src.Error(syntax.Range{Start: at, End: at}, vocab.Say("syntax.notebook"))
	}
	r.decoder = json.NewDecoder(strings.NewReader(body))
	r.decoder.UseNumber()
	r.readValue("", "", 0)
	return document{Excerpt: r.cutter.Excerpt(), cells: r.cells, language: r.language}, nil
}

// A notebookReader walks valid JSON token by token, since it must know where each string stands.
type notebookReader struct {
	text    string
	start   int // of the JSON in text
	decoder *json.Decoder

	cutter   syntax.Cutter
	cells    []cell
	cellType string
	language Language
}

func (r *notebookReader) offset() int { return r.start + int(r.decoder.InputOffset()) }

// readValue reads the value of key, in the object that is the value of parent.
// Arrays are looked through: each item counts as the value of the array's key.
func (r *notebookReader) readValue(parent, key string, depth int) {
	const deepest = 8 // Cells lie higher than this in every version of the formats.
	if depth > deepest || key == "outputs" || key == "results" {
		_ = r.decoder.Decode(new(json.RawMessage))
		return
	}
	before := r.offset()
	token, _ := r.decoder.Token()
	if text, ok := token.(string); ok {
		r.readString(parent+"."+key, text, before)
	}
	if _, ok := token.(json.Delim); !ok {
		return
	}
	for r.decoder.More() {
		if token == json.Delim('[') {
			r.readValue(parent, key, depth+1)
		} else {
			field, _ := r.decoder.Token()
			r.readValue(key, field.(string), depth+1)
		}
	}
	_, _ = r.decoder.Token()
	if token == json.Delim('{') && among(key, "cells paragraphs") {
		r.cells = append(r.cells, cell{end: r.offset(), isCode: r.cellType == "" || r.cellType == "code"})
		r.cutter.Replace(syntax.Range{Start: r.offset() - 1, End: r.offset()}, "\n")
		r.cellType = ""
	}
}

func (r *notebookReader) readString(path, text string, before int) {
	switch path {
	case "cells.source", "cells.input", "paragraphs.text":
		r.unquote(before+strings.IndexByte(r.text[before:], '"')+1, r.offset()-1)
	case "cells.cell_type":
		r.cellType = text
	case "kernelspec.language", "language_info.name":
		// A Python kernel can run Scala through a magic, so only Scala's word is taken.
		if languageNamed(text) == Scala {
			r.language = Scala
		}
	}
}

// unquote copies the inside of a JSON string, one escape at a time, so that each keeps its place.
func (r *notebookReader) unquote(start, end int) {
	for {
		i := strings.IndexByte(r.text[start:end], '\\')
		if i < 0 {
			r.cutter.Keep(syntax.Range{Start: start, End: end})
			return
		}
		r.cutter.Keep(syntax.Range{Start: start, End: start + i})
		escape := syntax.Range{Start: start + i, End: start + i + escapeSize(r.text[start+i:end])}
		var plain string
		_ = json.Unmarshal([]byte(`"`+r.text[escape.Start:escape.End]+`"`), &plain)
		r.cutter.Replace(escape, plain)
		start = escape.End
	}
}

func escapeSize(text string) int {
	const unit = len(`\u0000`)
	if text[1] != 'u' {
		return 2
	}
	if code, _ := strconv.ParseUint(text[2:unit], 16, 16); code&0xFC00 == 0xD800 && startsWith(text[unit:], `\u`) {
		return 2 * unit // A surrogate pair.
	}
	return unit
}

func (c *cleaner) cleanCells(d document, lines []line) {
	for _, cell := range d.cells {
		n := 0
		for n < len(lines) && d.Origin(lines[n].lineBreak).End <= cell.end {
			n++
		}
		if !cell.isCode {
			setAside(lines[:n], prose)
		} else if n > 0 {
			lines[0].fresh = true
			c.cleanBlock(lines[:n])
		}
		lines = lines[n:]
	}
}
