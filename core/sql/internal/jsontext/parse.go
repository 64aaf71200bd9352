// Package jsontext reads and writes JSON as Spark does, for its files and its functions.
// Spark takes more than the standard allows, such as single quotes and NaN, and keeps the order of keys.
package jsontext

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/sql/types"
)

// A Node is one JSON value.
type Node struct {
	// Kind is Null, Boolean, Long for any whole number, Double, String, Array or Struct.
	Kind types.Kind
	// Text is the content of a string, and the source of anything else.
	Text string
	// Items are those of an array, or the values of an object under their Keys.
	Items []Node
	Keys  []string
}

// Member is the value under a key. It is Null if there is none.
func (n Node) Member(key string) Node {
	for i, name := range slices.Backward(n.Keys) {
		if name == key {
			return n.Items[i]
		}
	}
	return Node{Kind: types.Null}
}

// maxDepth is the nesting at which Spark's parser gives up.
const maxDepth = 1_000

// Parse reads the first value of a text. What follows it does not matter.
func Parse(text string) (Node, bool) {
	p := parser{rest: text}
	n := p.value(0)
	return n, !p.failed
}

type parser struct {
	rest   string
	failed bool
}

func (p *parser) skip(mark string) (found bool) {
	p.rest, found = strings.CutPrefix(strings.TrimLeft(p.rest, " \t\r\n"), mark)
	return found
}

func (p *parser) expect(found bool) { p.failed = p.failed || !found }

func (p *parser) value(depth int) (n Node) {
	p.skip("")
	start := p.rest
	switch {
	case depth > maxDepth || start == "":
		p.failed = true
	case start[0] == '"' || start[0] == '\'':
		return Node{Kind: types.String, Text: p.quoted()}
	case p.skip("["):
		n.Kind = types.Array
		p.list("]", func() { n.Items = append(n.Items, p.value(depth+1)) })
	case p.skip("{"):
		n.Kind = types.Struct
		p.list("}", func() {
			key := p.value(depth + 1)
			p.expect(key.Kind == types.String && p.skip(":"))
			n.Keys, n.Items = append(n.Keys, key.Text), append(n.Items, p.value(depth+1))
		})
	default:
		end := strings.IndexAny(start, ",]} \t\r\n")
		if end < 0 {
			end = len(start)
		}
		n.Kind, p.rest = kindOfWord(start[:end]), start[end:]
		p.expect(n.Kind != types.Unknown)
	}
	n.Text = start[:len(start)-len(p.rest)]
	return n
}

func (p *parser) list(end string, item func()) {
	if p.skip(end) {
		return
	}
	for more := !p.failed; more; more = !p.failed && p.skip(",") {
		item()
	}
	p.expect(p.skip(end))
}

func kindOfWord(word string) types.Kind {
	switch word {
	case "null":
		return types.Null
	case "true", "false":
		return types.Boolean
	case "NaN", "Infinity", "-Infinity", "+Infinity":
		return types.Double
	}
	if word == "" || !strings.Contains("-0123456789", word[:1]) || !json.Valid([]byte(word)) {
		return types.Unknown
	} else if strings.ContainsAny(word, ".eE") {
		return types.Double
	}
	return types.Long
}

func (p *parser) quoted() (content string) {
	quote, plain := p.rest[0], true
	for i := 1; i < len(p.rest) && p.rest[i] >= ' '; i++ {
		switch p.rest[i] {
		case '\\':
			i, plain = i+1, false
		case quote:
			if content, p.rest = p.rest[1:i], p.rest[i+1:]; !plain {
				p.expect(json.Unmarshal([]byte(`"`+doubleQuoting.Replace(content)+`"`), &content) == nil)
			}
			return content
		}
	}
	p.failed = true
	return ""
}

var doubleQuoting = strings.NewReplacer(`\\`, `\\`, `\"`, `\"`, `\'`, `'`, `"`, `\"`)
