package e2e

import (
	"fmt"
	"testing"

	"github.com/stagewalk/stagewalk/tools/workshop/browser"
)

func rddBox(id string) string {
	return `css:#graph-canvas [role=button][data-subject="rdd:` + id + `"]`
}

func TestTheTextbookGraphIsBuiltByPointerAlone(t *testing.T) {
	p := browser.Open(t, "#/playground")
	p.Click("New")
	p.WaitText("region:Graph", "No RDDs yet")
	choose := func(operator, made string) {
		p.Click("button:" + operator)
		p.WaitFor(rddBox(made))
	}
	for _, step := range [][3]string{
		{"+ Source", "parallelize[(Int, Int)]", "0"}, {"+ Transformation", "groupByKey", "1"},
		{"+ Source", "parallelize[Int]", "2"}, {"+ Transformation", "map", "3"},
		{"+ Source", "parallelize[(Int, Int)]", "4"},
	} {
		p.Click(step[0])
		choose(step[1], step[2])
	}
	p.Drag(rddBox("3"), rddBox("4"))
	choose("union", "5")
	p.Drag(rddBox("1"), rddBox("5"))
	p.Axe()
	choose("join", "8")
	p.Axe()
	p.Click("+ Action")
	p.Click("button:collect")
	p.WaitText("Narration", "collect")
	p.DragBy("Timeline", 600, 0)
	wantThreeStages(t, p)
}

func TestTheTextbookGraphIsBuiltByKeyboardAlone(t *testing.T) {
	p := browser.Open(t, "#/playground")
	tabTo(t, p, "Tab", "New")
	p.Press("Enter")
	p.WaitText("region:Graph", "No RDDs yet")
	search := func(query string) {
		p.Press("Enter")
		p.Type(query)
	}
	add := func(key, menu, query, made string) {
		tabTo(t, p, key, menu)
		search(query)
		p.Press("Enter")
		p.WaitFor(rddBox(made))
	}
	add("Tab", "+ Source", "parallelize", "0")
	add("Tab", "+ Transformation", "groupByKey", "1")
	add("Shift+Tab", "+ Source", "parallelize", "2")
	add("Tab", "+ Transformation", "map", "3")
	add("Shift+Tab", "+ Source", "parallelize", "4")

	tabTo(t, p, "Tab", "+ Transformation")
	search("union")
	p.Press("Enter", "Tab", "Tab", "Enter") // with d, the RDD before it
	p.WaitFor(rddBox("5"))
	search("join")
	p.Press("Enter", "b", "Tab", "Enter", "Tab", "Enter") // with b, and swapped
	p.WaitFor(rddBox("8"))
	p.WaitText("css:#builder-tools", "val g = b.join(f)")

	tabTo(t, p, "Tab", "+ Action")
	p.Press("Enter", "ArrowDown", "ArrowDown", "ArrowUp", "Enter")
	p.WaitText("Narration", "collect")
	p.Press("End")
	wantThreeStages(t, p)
}

func TestTheBuilderWorksByTouchOnAPhone(t *testing.T) {
	p := browser.Open(t, "#/playground", browser.Size(390, 844))
	p.Touch(`css:#areas [data-arg="graph"]`)
	p.Touch(rddBox("3"), rddBox("4"))
	p.Touch("button:union")
	p.WaitFor(rddBox("5"))

	p.Touch("css:#builder-edit")
	p.Wait(`document.activeElement.matches(".dialog") && document.querySelector("main").inert`)
	const name = `.dialog [data-change="builder.rename"]`
	p.Fill("css:"+name, "for")
	p.Press("Tab")
	p.WaitText("css:.dialog", "cannot name a variable")
	p.Wait("document.querySelector('" + name + "').value == 'a'")
}

func TestTheBuilderEditsTheEndOfAThousandRDDs(t *testing.T) {
	program := "val r0 = sc.parallelize(1 to 9, 2).map(x => (x, 1))\n"
	for i := range 500 {
		program += fmt.Sprintf("val r%d = r%d.map(x => (x._2, x._1)).filter(_._1 > 0)\n", i+1, i)
	}
	p := browser.Open(t, "#/playground")
	p.SetProgram(program + "r500.count()")
	p.WaitText("css:#outline", "line 502")
	p.Click(`css:[data-arg="builder.transformation"]`)
	p.Click(`css:[data-change="builder.between"]`)
	p.Click(`css:[data-arg="reduceByKey"]`)
	p.WaitText("css:#builder-tools", "r500.reduceByKey(_ + _)")
	p.Click("css:#builder-side .deletes")
	p.WaitText("css:#notices", "Deleted")
}

// tabTo presses a key until the keyboard is on the button with a text.
func tabTo(t *testing.T, p *browser.Page, key, text string) {
	t.Helper()
	for range 40 {
		if browser.Eval[string](p, "document.activeElement.textContent") == text {
			return
		}
		p.Press(key)
	}
	t.Fatalf("the keyboard never reached %q", text)
}

func wantThreeStages(t *testing.T, p *browser.Page) {
	t.Helper()
	p.WaitText("css:#graph-list", "ResultStage 2")
	if stages := p.Count("#graph-canvas .graph-stage"); stages != 3 {
		t.Errorf("the graph has %d stages, want 3", stages)
	}
}
