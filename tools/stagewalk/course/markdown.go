package course

import (
	"bytes"
	"html"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	tables "github.com/yuin/goldmark/extension/ast"
	"github.com/yuin/goldmark/parser"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"

	"github.com/stagewalk/stagewalk/core/tutor"
)

// markdown is a stretch of a file that begins at firstLine.
type markdown struct {
	file
	source    []byte
	firstLine int
}

// parse reads the source. No parser of HTML is installed, so markup is only ever text.
func (m markdown) parse() ast.Node {
	p := parser.NewParser(
		parser.WithBlockParsers(
			util.Prioritized(parser.NewListParser(), 300), util.Prioritized(parser.NewListItemParser(), 400),
			util.Prioritized(parser.NewCodeBlockParser(), 500), util.Prioritized(parser.NewATXHeadingParser(), 600),
			util.Prioritized(parser.NewFencedCodeBlockParser(), 700), util.Prioritized(parser.NewBlockquoteParser(), 800),
			util.Prioritized(parser.NewParagraphParser(), 1000)),
		parser.WithInlineParsers(
			util.Prioritized(parser.NewCodeSpanParser(), 100), util.Prioritized(bracketParser{}, 150),
			util.Prioritized(parser.NewLinkParser(), 200), util.Prioritized(parser.NewEmphasisParser(), 500)),
		parser.WithParagraphTransformers(parser.DefaultParagraphTransformers()...))
	return goldmark.New(goldmark.WithParser(p), goldmark.WithExtensions(extension.Table)).Parser().Parse(text.NewReader(m.source))
}

func (m markdown) lineAt(offset int) int {
	return m.firstLine + bytes.Count(m.source[:max(0, offset)], []byte("\n"))
}

func (m markdown) lineOf(node ast.Node) int { return m.lineAt(node.Pos()) }

// words reads the value of a field as a run of text.
func (f file) words(value string, line int) (prose tutor.Prose) {
	m := markdown{f, []byte(value), line}
	prose = m.children(m.parse())
	if len(prose) == 1 && prose[0].Kind == tutor.Paragraph {
		return prose[0].Children
	}
	return tutor.Prose{{Text: value}} // what looks like a list or a heading, such as "1."
}

// block returns the fields of a node that is one of the format's fenced blocks.
func (m markdown) block(node ast.Node) block {
	fence, isFence := node.(*ast.FencedCodeBlock)
	if !isFence {
		return block{}
	}
	kind := string(fence.Language(m.source))
	if _, known := blockKinds[kind]; known {
		return m.parseBlock(kind, string(fence.Lines().Value(m.source)), m.lineAt(fence.Info.Segment.Start))
	}
	if kind != "" && !among(kind, "scala python text sh") {
		m.errorf(m.lineAt(fence.Info.Segment.Start), "there is no %q block; there are show, question, drill, challenge and note, and scala, python, sh and text for code", kind)
	}
	return block{}
}

// convert turns a top-level node into prose, given its fields if it is a note.
func (m markdown) convert(node ast.Node, note block) (prose tutor.Prose) {
	if note.kind == "" {
		return m.node(node)
	}
	for _, f := range note.fields {
		prose = append(prose, tutor.Node{Kind: tutor.Note, Text: f.name, Line: f.line, Children: m.words(f.value, f.line)})
	}
	return prose
}

func (m markdown) children(parent ast.Node) (prose tutor.Prose) {
	for child := parent.FirstChild(); child != nil; child = child.NextSibling() {
		for _, node := range m.node(child) {
			if last := len(prose) - 1; last >= 0 && prose[last].Kind == tutor.Plain && node.Kind == tutor.Plain {
				prose[last].Text += node.Text
			} else {
				prose = append(prose, node)
			}
		}
	}
	return prose
}

func (m markdown) node(node ast.Node) tutor.Prose {
	wrap := func(kind tutor.NodeKind) tutor.Prose { return tutor.Prose{{Kind: kind, Children: m.children(node)}} }
	switch n := node.(type) {
	case *ast.Text:
		return tutor.Prose{{Text: m.text(n)}}
	case *ast.CodeSpan:
		return tutor.Prose{{Kind: tutor.Code, Text: m.code(n)}}
	case *ast.CodeBlock, *ast.FencedCodeBlock:
		return tutor.Prose{{Kind: tutor.CodeBlock, Text: strings.TrimRight(string(n.Lines().Value(m.source)), "\n")}}
	case *ast.Link:
		return m.link(n)
	case *bracket:
		return m.bracket(n)
	case *ast.Paragraph:
		return wrap(tutor.Paragraph)
	case *ast.Heading:
		return tutor.Prose{{Kind: tutor.Paragraph, Children: wrap(tutor.Strong)}}
	case *ast.Emphasis:
		return wrap([]tutor.NodeKind{tutor.Emphasis, tutor.Strong}[n.Level-1])
	case *ast.Blockquote:
		return wrap(tutor.Quote)
	case *ast.List:
		if n.IsOrdered() {
			return wrap(tutor.Numbered)
		}
		return wrap(tutor.Bullets)
	case *ast.ListItem:
		return wrap(tutor.Item)
	case *tables.Table:
		return wrap(tutor.Table)
	case *tables.TableHeader, *tables.TableRow:
		return wrap(tutor.Row)
	case *tables.TableCell:
		if n.Parent().Kind() == tables.KindTableHeader {
			return wrap(tutor.HeaderCell)
		}
		return wrap(tutor.Cell)
	case *ast.Image:
		m.errorf(m.lineOf(n), "a lesson has no images: its picture is the page's run")
	}
	return m.children(node)
}

func (m markdown) text(n *ast.Text) string {
	words := html.UnescapeString(string(util.UnescapePunctuations(n.Value(m.source))))
	if strings.Contains(string(n.Value(m.source)), "**") {
		m.errorf(m.lineAt(n.Segment.Start), "this ** makes nothing bold; keep punctuation outside it, and put code in backticks")
	}
	if !n.SoftLineBreak() && !n.HardLineBreak() {
		return words
	}
	last, _ := utf8.DecodeLastRune(m.source[:n.Segment.Stop])
	next, _ := utf8.DecodeRune(bytes.TrimSpace(m.source[n.Segment.Stop:]))
	if isWide(last) && (isWide(next) || unicode.IsPunct(last)) { // Chinese has no spaces between words
		return words
	}
	return words + " "
}

func isWide(r rune) bool { return r >= 0x2E80 && r != utf8.RuneError }

func (m markdown) code(span *ast.CodeSpan) string {
	var code strings.Builder
	for child := span.FirstChild(); child != nil; child = child.NextSibling() {
		code.Write(child.(*ast.Text).Value(m.source))
	}
	return oneLine(code.String())
}

// link keeps a link to the web or to a place in the site. Any other is only its words.
func (m markdown) link(n *ast.Link) tutor.Prose {
	address := string(n.Destination)
	for _, prefix := range []string{"https://", "http://", "#/"} {
		if strings.HasPrefix(address, prefix) {
			return tutor.Prose{{Kind: tutor.Link, Text: address, Children: m.children(n), Line: m.lineOf(n)}}
		}
	}
	return m.children(n)
}

// bracket converts {{words | query}} or [[words | term]]. The words may be left out.
func (m markdown) bracket(n *bracket) tutor.Prose {
	node := tutor.Node{Kind: n.kind, Line: m.lineAt(n.offset)}
	if !n.closed {
		m.errorf(node.Line, "this {{ or [[ is not closed on its line")
		return nil
	}
	words, target, hasWords := strings.Cut(strings.ReplaceAll(n.content, `\|`, "|"), "|")
	if !hasWords {
		target = words
	}
	if node.Text = strings.TrimSpace(target); n.kind == tutor.Glossed {
		node.Text = slug(target)
	}
	if hasWords || n.kind == tutor.Glossed {
		node.Children = m.words(strings.TrimSpace(words), node.Line)
	}
	return tutor.Prose{node}
}

var kindBracket = ast.NewNodeKind("Bracket")

// A bracket is a query in double braces, or a term in double square brackets.
type bracket struct {
	ast.BaseInline
	kind    tutor.NodeKind
	content string
	offset  int
	closed  bool
}

func (b *bracket) Kind() ast.NodeKind            { return kindBracket }
func (b *bracket) Dump(source []byte, level int) { ast.DumpHelper(b, source, level, nil, nil) }

type bracketParser struct{}

func (bracketParser) Trigger() []byte { return []byte("{[") }

func (bracketParser) Parse(_ ast.Node, reader text.Reader, _ parser.Context) ast.Node {
	line, segment := reader.PeekLine()
	if len(line) < 2 || line[1] != line[0] {
		return nil
	}
	b, closing := &bracket{kind: tutor.Query, offset: segment.Start}, "}}"
	if line[0] == '[' {
		b.kind, closing = tutor.Glossed, "]]"
	}
	if b.content, _, b.closed = strings.Cut(string(line[2:]), closing); b.closed {
		reader.Advance(len(b.content) + len(closing))
	}
	reader.Advance(2)
	return b
}
