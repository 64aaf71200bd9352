package browser

import (
	"path/filepath"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/input"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"
)

// A Point is a place in the viewport, in CSS pixels.
type Point struct{ X, Y float64 }

// Centre scrolls a target into view and returns its middle.
func (p *Page) Centre(target string) Point {
	p.t.Helper()
	return onElement[Point](p, target, controlRoles, `(element) => {
		element.scrollIntoView({ block: "nearest", inline: "nearest", behavior: "instant" });
		const box = element.getClientRects()[0];
		if (!box) return { problem: "is not shown" };
		const host = element.getRootNode().host?.getBoundingClientRect() ?? box;
		const middle = (from, to, size) => (Math.max(box[from], host[from], 0) + Math.min(box[to], host[to], size)) / 2;
		return { value: { x: middle("left", "right", innerWidth), y: middle("top", "bottom", innerHeight) } };
	}`)
}

// Click clicks the middle of a target with the mouse.
func (p *Page) Click(target string) {
	p.t.Helper()
	at := p.Centre(target)
	p.Do(chromedp.MouseClickXY(at.X, at.Y))
	p.settle()
}

// Hover moves the mouse over a target.
func (p *Page) Hover(target string) {
	p.t.Helper()
	at := p.Centre(target)
	p.Do(chromedp.MouseEvent(chromedp.MouseMoved, at.X, at.Y))
	p.settle()
}

// Drag drags one target onto another.
func (p *Page) Drag(from, to string) {
	p.t.Helper()
	start, end := p.Centre(from), p.Centre(to)
	p.DragBy(from, end.X-start.X, end.Y-start.Y)
}

// DragBy drags a target by a distance.
func (p *Page) DragBy(target string, dx, dy float64) {
	p.t.Helper()
	at := p.Centre(target)
	p.Do(chromedp.DragAndDropXY(at.X, at.Y, at.X+dx, at.Y+dy))
	p.settle()
}

// Touch puts a finger on the first target, slides it over any others, and lifts it.
func (p *Page) Touch(targets ...string) {
	p.t.Helper()
	kind := input.DispatchTouchEventTypeTouchStart
	for _, target := range targets {
		at := p.Centre(target)
		call(p, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: kind, TouchPoints: []*input.TouchPoint{{X: at.X, Y: at.Y}}})
		kind = input.DispatchTouchEventTypeTouchMove
	}
	if len(targets) > 1 {
		time.Sleep(200 * time.Millisecond) // a finger lifted in motion starts a fling, and the next tap would only stop that
	}
	call(p, input.DispatchTouchEvent, input.DispatchTouchEventParams{Type: input.DispatchTouchEventTypeTouchEnd, TouchPoints: []*input.TouchPoint{}})
	p.settle()
}

// Focus gives a target the keyboard.
func (p *Page) Focus(target string) {
	p.t.Helper()
	onElement[bool](p, target, fieldRoles, `(element) => (element.focus(), {})`)
}

var modifiers = map[string]chromedp.Modifier{
	"Ctrl": chromedp.ModifierCtrl, "Shift": chromedp.ModifierShift, "Alt": chromedp.ModifierAlt, "Meta": chromedp.ModifierMeta,
}

// Press presses keys in turn, such as "?", "ArrowRight", "Space", "F10" or "Ctrl+z".
func (p *Page) Press(keys ...string) {
	p.t.Helper()
	for _, key := range keys {
		var held []chromedp.Modifier
		for {
			name, rest, _ := strings.Cut(key, "+")
			modifier, ok := modifiers[name]
			if !ok {
				break
			}
			held, key = append(held, modifier), rest
		}
		p.Do(chromedp.KeyEvent(p.keyRune(key), chromedp.KeyModifiers(held...)))
		p.settle()
	}
}

func (p *Page) keyRune(name string) string {
	p.t.Helper()
	if utf8.RuneCountInString(name) == 1 {
		return name
	}
	if name == "Enter" { // The table has two of these.
		return kb.Enter
	}
	for r, key := range kb.Keys {
		if key.Code == name && !key.Shift {
			return string(r)
		}
	}
	p.t.Fatalf("no key is called %q", name)
	return ""
}

// Type types text, key by key, into whatever has the keyboard.
func (p *Page) Type(text string) {
	p.t.Helper()
	p.Do(chromedp.KeyEvent(text))
	p.settle()
}

// Fill replaces a field's text at one stroke, as pasting over it does.
func (p *Page) Fill(target, text string) {
	p.t.Helper()
	p.Focus(target)
	p.Press("Ctrl+a")
	if text == "" {
		p.Press("Delete")
		return
	}
	call(p, input.InsertText, input.InsertTextParams{Text: text})
	p.settle()
}

// SetProgram waits for the editor, and replaces the program in it.
func (p *Page) SetProgram(text string) {
	p.t.Helper()
	if source, _ := checkout(); source.HasEditor() {
		p.WaitFor("css:.code-editor")
		onElement[bool](p, "css:.code-editor", nil, `(host) => (host.shadowRoot.querySelector(".cm-content").focus(), {})`)
		p.Press("Ctrl+a")
		p.Paste(text)
		return
	}
	p.Fill("css:textarea", text)
}

// Paste sends a paste event with text to the element that has the keyboard. Only
// scripts act on such an event, as the editor's does; for a plain field, use Fill.
func (p *Page) Paste(text string) {
	p.t.Helper()
	p.Run(`const clipboardData = new DataTransfer();
		clipboardData.setData("text/plain", ` + quote(text) + `);
		const focused = document.activeElement.shadowRoot?.activeElement ?? document.activeElement;
		focused.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true, composed: true }))`)
}

// Choose picks the option of a select element that has the given label or value.
func (p *Page) Choose(target, option string) {
	p.t.Helper()
	onElement[bool](p, target, fieldRoles, `(select) => {
		const chosen = [...select.options].find((option) => [option.label, option.value].includes(`+quote(option)+`));
		if (!chosen) return { problem: "lacks the option" };
		chosen.selected = true;
		for (const type of ["input", "change"]) select.dispatchEvent(new Event(type, { bubbles: true }));
		return {};
	}`)
	p.settle()
}

// Upload gives files to a file input.
func (p *Page) Upload(target string, files ...string) {
	p.t.Helper()
	var paths []string
	for _, file := range files {
		path, err := filepath.Abs(file)
		if err != nil {
			p.t.Fatalf("%v", err)
		}
		paths = append(paths, path)
	}
	p.WaitFor(target)
	call(p, dom.SetFileInputFiles, dom.SetFileInputFilesParams{ObjectID: p.lookUp(target, controlRoles), Files: paths})
	p.settle()
}

// settle lets the page draw what the last action caused.
func (p *Page) settle() {
	p.t.Helper()
	Eval[chromedp.Void](p, `new Promise((done) => requestAnimationFrame(() => setTimeout(done)))`)
}
