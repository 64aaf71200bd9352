package diff

import "strings"

// An element is a place in a Tree's markup.
type element struct {
	// name, attributes and content are where each begins, and end is just after the closing tag.
	name, attributes, content, contentEnd, end int32
	// next is the index of the first element that is not inside this one.
	next int32
}

// A Tree is markup with its elements found.
type Tree struct {
	markup string
	// elements are in the order of the text. The first stands for whatever holds the markup.
	elements []element
}

// Parse reads markup as the views write it: every element is closed, attributes
// are in double quotes, and brackets and quotes in text are escaped.
func Parse(markup string) Tree {
	elements := make([]element, 1, len(markup)/32+1)
	open := []int{0}
	for at := 0; ; {
		start := strings.IndexByte(markup[at:], '<')
		if start < 0 {
			break
		}
		start += at
		at = start + strings.IndexByte(markup[start:], '>') + 1
		if markup[start+1] == '/' {
			e := &elements[open[len(open)-1]]
			e.contentEnd, e.end, e.next, open = int32(start), int32(at), int32(len(elements)), open[:len(open)-1]
			continue
		}
		nameEnd := start + 1
		for markup[nameEnd] != ' ' && markup[nameEnd] != '>' {
			nameEnd++
		}
		if markup[at-2] != '/' && hasContent(markup[start+1:nameEnd]) {
			open = append(open, len(elements))
		}
		elements = append(elements, element{int32(start + 1), int32(nameEnd), int32(at), int32(at), int32(at), int32(len(elements) + 1)})
	}
	elements[0].contentEnd, elements[0].next = int32(len(markup)), int32(len(elements))
	return Tree{markup, elements}
}

func hasContent(name string) bool {
	switch name {
	case "area", "base", "br", "col", "embed", "hr", "img", "input", "link", "meta", "source", "track", "wbr":
		return false
	}
	return true
}

// A node is one element of a tree.
type node struct {
	tree  *Tree
	index int32
}

func (n node) name() string {
	e := &n.tree.elements[n.index]
	return n.tree.markup[e.name:e.attributes]
}

func (n node) attributes() string {
	e := &n.tree.elements[n.index]
	return n.tree.markup[e.attributes : e.content-1]
}

func (n node) content() string {
	e := &n.tree.elements[n.index]
	return n.tree.markup[e.content:e.contentEnd]
}

// children returns the elements directly inside, and the texts before, between and after them.
func (n node) children() (children []node, texts []string) {
	elements := n.tree.elements
	from, count := elements[n.index].content, 0
	for i := n.index + 1; i < elements[n.index].next; i = elements[i].next {
		count++
	}
	children, texts = make([]node, 0, count), make([]string, 0, count+1)
	for i := n.index + 1; i < elements[n.index].next; i = elements[i].next {
		children, texts = append(children, node{n.tree, i}), append(texts, n.tree.markup[from:elements[i].name-1])
		from = elements[i].end
	}
	return children, append(texts, n.tree.markup[from:elements[n.index].contentEnd])
}

// cutAttribute takes the first attribute off a tag's list of them.
func cutAttribute(list string) (name, value, rest string) {
	end := 1
	for end < len(list) && list[end] != ' ' && list[end] != '=' {
		end++
	}
	if name, rest = list[1:end], list[end:]; rest != "" && rest[0] == '=' {
		value, rest, _ = strings.Cut(rest[2:], `"`)
	}
	return name, value, rest
}

// attribute returns the first value of a name, which is the one that a browser takes.
func (n node) attribute(wanted string) (value string, found bool) {
	for name, rest := "", n.attributes(); rest != ""; {
		if name, value, rest = cutAttribute(rest); name == wanted {
			return value, true
		}
	}
	return "", false
}

func (n node) attributeNames() (names []string) {
	for name, rest := "", n.attributes(); rest != ""; names = append(names, name) {
		name, _, rest = cutAttribute(rest)
	}
	return names
}
