// Animation films a shuffle in the picture of rows, and saves it as the GIF that a README opens with.
//
//	go run ./tools/workshop/animation LANGUAGE FILE
package main

import (
	"bytes"
	"fmt"
	"image/gif"
	"image/png"
	"os"
	"strings"
	"time"

	"github.com/stagewalk/stagewalk/tools/workshop/browser"
)

const program = `val lines = sc.parallelize(Seq("tea egg tea", "nut", "egg jam", "tea egg"), 2)
val pairs = lines.flatMap(_.split(" ")).map(word => (word, 1))
val counts = pairs.reduceByKey(_ + _, 2)
counts.collect()`

const (
	width, height = 1100, 520
	frameTime     = 60 * time.Millisecond
	// These are how long the picture rests after a step that moved something, and at the end.
	rest, finalRest = 900 * time.Millisecond, 3 * time.Second
)

func main() {
	if len(os.Args) != 3 {
		fmt.Fprintln(os.Stderr, "usage: go run ./tools/workshop/animation LANGUAGE FILE")
		os.Exit(2)
	}
	os.Exit(browser.Script("animation", func(t browser.T) {
		var file bytes.Buffer
		err := gif.EncodeAll(&file, encode(film(t, os.Args[1])))
		if err == nil {
			err = os.WriteFile(os.Args[2], file.Bytes(), 0o666)
		}
		if err != nil {
			t.Fatalf("%v", err)
		}
	}))
}

// open shows the program's rows as an embedded page does, at the first step.
func open(t browser.T, language string) *browser.Page {
	editor := browser.Open(t, "#/playground")
	editor.SetProgram(program)
	editor.Click("tab:Rows")
	editor.WaitText("region:Graph", "parallelize") // the first example has none
	editor.Click("Share")
	editor.Wait("navigator.clipboard.readText()")
	_, fragment, _ := strings.Cut(editor.Clipboard(), "#")
	p := browser.Open(t, "?embed&lang="+language+"#"+fragment, browser.Size(width, height))
	p.WaitText("css:#graph-canvas", "pairs")
	return p
}

// film stops the page's own motion at each frame, so that a slow machine makes the same film as a fast one.
func film(t browser.T, language string) (frames []frame) {
	const stepButton = `document.querySelector('[data-do="step"]')`
	p := open(t, language)
	shoot := func(lasts time.Duration) {
		picture, err := png.Decode(bytes.NewReader(p.PNG()))
		if err != nil {
			t.Fatalf("%v", err)
		}
		frames = append(frames, frame{picture, lasts})
	}
	for browser.Eval[bool](p, stepButton+`.getAttribute("aria-disabled") !== "true"`) {
		motion := time.Millisecond * time.Duration(browser.Eval[float64](p, `(async () => {
			`+stepButton+`.click();
			await null; await null; // the page draws in a microtask
			globalThis.stopped = document.getAnimations().filter((a) => !(a instanceof CSSTransition));
			stopped.forEach((a) => a.pause());
			return Math.max(0, ...stopped.map((a) => a.effect.getComputedTiming().endTime));
		})()`))
		for at := time.Duration(0); at < motion; at += frameTime {
			p.Run(fmt.Sprintf(`stopped.forEach((a) => (a.currentTime = %d))`, at.Milliseconds()))
			shoot(frameTime)
		}
		if p.Run(`stopped.forEach((a) => a.finish())`); motion > 0 {
			shoot(rest)
		}
	}
	if len(frames) == 0 {
		t.Fatalf("nothing moved")
	}
	frames[len(frames)-1].lasts = finalRest
	// The last picture comes first too, for a reader whose browser shows only one.
	return append([]frame{{frames[len(frames)-1].picture, frameTime}}, frames...)
}
