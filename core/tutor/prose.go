package tutor

import "github.com/stagewalk/stagewalk/core/vocab"

// Words is a passage, by language.
type Words map[string]Prose

// In returns the passage in a language, or else in English.
func (w Words) In(language string) Prose { return inLanguage(w, language) }

// Prose is formatted text. It has no way to hold markup or script, so a lesson cannot carry any.
type Prose []Node

// A Node is a run of text, or an element around its children. The short keys keep course.json small.
type Node struct {
	Kind NodeKind `json:"k,omitempty"`
	// Text is the content of plain text and code, a link's address, a term's id or a query.
	Text     string `json:"t,omitempty"`
	Children Prose  `json:"c,omitempty"`

	// Value is a query's result, once a Scene has read it.
	Value vocab.Value `json:"-"`
	Line  int         `json:"-"`
}

// A NodeKind is a kind of Node. Those that only wrap their children have their HTML names.
type NodeKind string

const (
	Plain      NodeKind = ""
	Code       NodeKind = "code"
	CodeBlock  NodeKind = "pre"
	Link       NodeKind = "a"
	Glossed    NodeKind = "term"
	Query      NodeKind = "query" // shows its children if it has any, and else its value
	Note       NodeKind = "note"  // for readers who prefer the programming language in Text
	Said       NodeKind = "said"  // the message in Value, in a generated lesson
	Paragraph  NodeKind = "p"
	Emphasis   NodeKind = "em"
	Strong     NodeKind = "strong"
	Quote      NodeKind = "blockquote"
	Bullets    NodeKind = "ul"
	Numbered   NodeKind = "ol"
	Item       NodeKind = "li"
	Table      NodeKind = "table"
	Row        NodeKind = "tr"
	HeaderCell NodeKind = "th"
	Cell       NodeKind = "td"
)

// Walk calls visit for every node, parents first.
func (p Prose) Walk(visit func(Node)) {
	for _, node := range p {
		visit(node)
		node.Children.Walk(visit)
	}
}
