package view

import (
	"strings"

	g "maragu.dev/gomponents"
	h "maragu.dev/gomponents/html"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/ui/internal/state"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// filesPage is how many files are listed at once, and previewBytes how much is shown of one that cannot be typed in.
const filesPage, previewBytes = 50, 8 << 10

func (s screen) filesTools() g.Node {
	return g.If(s.Mode == state.Playground, h.Div(h.Class("group"),
		s.undoButtons(),
		s.button("files.new", "data.new", h.Class("quiet")),
		s.fileButton("files.open", "data.open", h.Class("button quiet"), h.Multiple()),
	))
}

func (s screen) filesTab() g.Node {
	choice, _ := s.ShownChoice()
	var missing g.Node
	if paths := s.MissingPaths(); s.Mode == state.Playground && len(paths) > 0 {
		missing = g.Group{
			h.H3(h.Class("eyebrow"), s.text("files.missing")),
			h.Ul(g.Map(paths, func(path string) g.Node { return h.Li(s.makeFileButton(path)) })),
		}
	}
	return h.Section(h.ID("files"), s.label("dockPane.files"),
		g.If(choice.Path != "" || missing != nil, h.Div(h.ID("file-lists"), scrolls(),
			missing,
			s.fileList("files.given", "data.show", s.Scenario.Files, when(!choice.Saved, choice.Path)),
			s.fileList("files.saved", "data.showSaved", s.Latest.Program.Saved, when(choice.Saved, choice.Path)),
		)),
		g.If(choice.Path == "", h.P(h.Class("dock-empty"), s.sentence(vocab.Say("files.none")))),
		g.Iff(choice.Path != "", func() g.Node { return s.shownFile(choice.Saved) }),
	)
}

func (s screen) makeFileButton(path string) g.Node {
	return h.Button(h.Class("make-file"), act("data.make", path), s.text("files.make", vocab.Text(path)))
}

func (s screen) fileList(key, action string, files []data.File, open string) g.Node {
	shown, pager := paged(s, key, files, filesPage, stayPut)
	return g.If(len(files) > 0, g.Group{
		h.H3(h.Class("eyebrow"), s.text(key)), pager,
		h.Ul(g.Map(shown, func(file data.File) g.Node {
			return h.Li(h.Button(h.Class("file"), act(action, file.Path), pressed(file.Path == open), h.Title(file.Path), g.Text(file.Path)))
		})),
	})
}

func (s screen) shownFile(saved bool) g.Node {
	file, editable := s.ShownFile()
	own := s.Mode == state.Playground && !saved
	return h.Div(h.ID("file"),
		h.Div(h.Class("group"),
			g.If(own, h.Input(h.ID("file-name"), h.Value(file.Path), onChange("data.rename"), s.labelAndTip("files.name"), h.AutoComplete("off"), g.Attr("spellcheck", "false"))),
			g.If(!own, h.Code(g.Text(file.Path))),
			h.Span(h.Class("hint"), s.phrase(vocab.Bytes(len(file.Content)))),
			s.button("files.download", "data.download", h.Class("quiet")),
			g.If(own, h.Button(h.Class("quiet"), act("data.delete", file.Path), s.label("drafts.deleteNamed", vocab.Text(file.Path)), s.text("drafts.delete"))),
		),
		g.If(editable, h.Textarea(h.ID("file-text"), h.Data("input", "data.typed"), s.label("files.content", vocab.Text(file.Path)),
			h.Placeholder(s.say.Say("files.placeholder")), g.Attr("wrap", "off"), g.Attr("spellcheck", "false"), g.Attr("autocapitalize", "off"), h.AutoComplete("off"))),
		g.Iff(!editable, func() g.Node { return s.filePreview(file.Content) }),
	)
}

func (s screen) filePreview(content string) g.Node {
	start := content
	if len(content) > previewBytes {
		start = strings.ToValidUTF8(content[:previewBytes], "") // the cut may fall inside a character
	}
	switch {
	case !state.IsText(content):
		return h.P(h.Class("dock-empty"), s.text("files.notText"))
	case content == "":
		return h.P(h.Class("dock-empty"), s.text("files.empty"))
	}
	return g.Group{
		h.Pre(h.ID("file-preview"), scrolls(), h.Span(g.Text(start))),
		g.If(start != content, h.P(h.Class("hint"), s.text("files.onlyStart", vocab.Bytes(previewBytes), vocab.Bytes(state.MostEditable)))),
	}
}
