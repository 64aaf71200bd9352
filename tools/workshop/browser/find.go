package browser

import (
	"encoding/json"
	"slices"
	"strings"
	"time"

	"github.com/chromedp/cdproto/accessibility"
	"github.com/chromedp/cdproto/dom"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
)

// When a target gives no role, an element with one of these wins over others of the same name.
var (
	controlRoles = []string{"button", "link", "tab", "checkbox", "radio", "switch", "menuitem", "option", "slider", "combobox", "textbox"}
	fieldRoles   = []string{"textbox", "searchbox", "spinbutton", "combobox", "slider"}
	contentRoles = []string{"region", "status", "alert", "dialog", "textbox", "slider", "tabpanel", "list", "table", "group", "navigation"}
)

// lookUp returns the element that a target names now, or "" if there is none.
func (p *Page) lookUp(target string, preferred []string) runtime.RemoteObjectID {
	p.t.Helper()
	role, name, _ := strings.Cut(target, ":")
	if role == "css" {
		return p.object("document.querySelector(" + quote(name) + ")")
	}
	if !slices.Contains(slices.Concat(controlRoles, fieldRoles, contentRoles, []string{"heading"}), role) {
		role, name = "", target
	}
	nodes := call(p, accessibility.QueryAXTree, accessibility.QueryAXTreeParams{
		ObjectID: p.object("document"), AccessibleName: name, Role: role,
	}).Nodes
	nodes = slices.DeleteFunc(nodes, func(node *accessibility.Node) bool {
		return node.Ignored || node.BackendDOMNodeID == 0 || roleOf(node) == "StaticText" || roleOf(node) == "RootWebArea"
	})
	if len(nodes) == 0 {
		return ""
	}
	best := max(0, slices.IndexFunc(nodes, func(node *accessibility.Node) bool {
		return slices.Contains(preferred, roleOf(node))
	}))
	return call(p, dom.ResolveNode, dom.ResolveNodeParams{BackendNodeID: nodes[best].BackendDOMNodeID}).Object.ObjectID
}

func roleOf(node *accessibility.Node) string {
	if node.Role == nil {
		return ""
	}
	return strings.Trim(string(node.Role.Value), `"`)
}

func (p *Page) object(expression string) runtime.RemoteObjectID {
	p.t.Helper()
	return run(p, chromedp.Evaluate[*runtime.RemoteObject](expression)).ObjectID
}

// onElement waits for a target and calls a JavaScript function on it. If the function
// returns a problem, or the page has just redrawn the element, it tries again.
func onElement[R any](p *Page, target string, preferred []string, function string) R {
	p.t.Helper()
	var answer struct {
		Value   R      `json:"value"`
		Problem string `json:"problem"`
	}
	wrapped := `function () { return this.isConnected ? (` + function + `)(this) : { problem: "is not in the page" } }`
	p.until(func() string {
		element := p.lookUp(target, preferred)
		if element == "" {
			return quote(target) + " is not in the page"
		}
		reply := run(p, chromedp.CallFunctionOn[[]byte](wrapped, func(params *runtime.CallFunctionOnParams) {
			params.ObjectID = element
		}))
		answer.Problem = ""
		if err := json.Unmarshal(reply, &answer); err != nil {
			p.t.Fatalf("%s: %v", target, err)
		}
		if answer.Problem != "" {
			return quote(target) + " " + answer.Problem
		}
		return ""
	})
	return answer.Value
}

// until asks again and again what is still wrong, until nothing is.
func (p *Page) until(whatIsWrong func() string) {
	p.t.Helper()
	deadline := time.Now().Add(patience)
	for wrong := whatIsWrong(); wrong != ""; wrong = whatIsWrong() {
		if time.Now().After(deadline) {
			p.t.Fatalf("after %v, %s", patience, wrong)
		}
		time.Sleep(25 * time.Millisecond)
	}
}

// quote returns text as a JavaScript string.
func quote(text string) string {
	quoted, _ := json.Marshal(text) // Strings always marshal.
	return string(quoted)
}
