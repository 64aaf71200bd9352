package e2e

import (
	"testing"

	"github.com/stagewalk/stagewalk/tools/workshop/browser"
)

func TestASizeSliderWorksByKeyboardAndByDragging(t *testing.T) {
	const sizes, slider = "css:#sizes", "css:#sizes input"
	p := browser.Open(t, "#/playground")
	p.SetProgram("val numbers = sc.parallelize(1 to 1024, 4)\nnumbers.collect()")
	p.WaitText(sizes, "they stand for 8")
	p.Focus(slider)
	p.Press("ArrowRight")
	p.WaitText(sizes, "you have made stand for 16")
	p.Press("Home")
	p.WaitText(sizes, "at their real size")
	p.DragBy(slider, 300, 0)
	p.WaitText("css:body", "spark.driver.maxResultSize")
	p.Axe()
	p.Click("Default size for numbers")
	p.WaitText(sizes, "they stand for 8")
	p.Wait(`document.querySelector("#sizes input").value == "23"`)
}
