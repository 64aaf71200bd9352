// Screenshot builds the site, opens an address in Chromium, acts on the page and
// saves a picture of it. Run it with -h for the actions.
package main

import (
	"flag"
	"fmt"
	"os"
	"strconv"
	"strings"
	"time"

	"github.com/stagewalk/stagewalk/tools/workshop/browser"
)

const usage = `usage: go run ./tools/workshop/screenshot [flags] ADDRESS [ACTION...]

	go run ./tools/workshop/screenshot -o walk.png '#/playground' program=job.scala '12*click=Step' text=Narration

A TARGET is an accessible name (Step), a role and a name (region:Graph), or a
selector (css:.stage). "N*" before an action repeats it.

	click=TARGET  hover=TARGET  focus=TARGET  wait=TARGET
	press=KEY     type=TEXT     program=FILE  go=ADDRESS   reload
	fill=TARGET=>TEXT  choose=TARGET=>OPTION  drag=TARGET=>TARGET  upload=TARGET=>FILE
	text=TARGET   print its text
	eval=SCRIPT   print its value
	axe           report accessibility faults
	sleep=300ms   size=390x844  shot=FILE

Flags:
`

func main() {
	out := flag.String("o", "screenshot.png", "save the last picture to `FILE`")
	size := flag.String("size", "1440x900", "the viewport")
	scale := flag.Float64("scale", 1, "device pixels to a CSS pixel")
	dark := flag.Bool("dark", false, "prefer the dark theme")
	flag.Usage = func() {
		fmt.Fprint(os.Stderr, usage)
		flag.PrintDefaults()
	}
	flag.Parse()
	if flag.NArg() == 0 {
		flag.Usage()
		os.Exit(2)
	}

	os.Exit(browser.Script("screenshot", func(t browser.T) {
		s := &script{t}
		options := []browser.Option{browser.Size(s.size(*size)), browser.Scale(*scale)}
		if *dark {
			options = append(options, browser.Dark())
		}
		page := browser.Open(s, flag.Arg(0), options...)
		s.Cleanup(func() { page.Screenshot(*out) }) // After a failure too, when it helps most.
		for _, action := range flag.Args()[1:] {
			s.repeat(page, action)
		}
	}))
}

// A script acts on a page.
type script struct{ browser.T }

func (s *script) check(err error) {
	if err != nil {
		s.Fatalf("%v", err)
	}
}

func (s *script) size(text string) (width, height int) {
	if _, err := fmt.Sscanf(text, "%dx%d", &width, &height); err != nil {
		s.Fatalf("got the size %q, want one like 1440x900", text)
	}
	return width, height
}

func (s *script) repeat(page *browser.Page, action string) {
	times := 1
	if count, rest, ok := strings.Cut(action, "*"); ok {
		if n, err := strconv.Atoi(count); err == nil {
			times, action = n, rest
		}
	}
	for range times {
		s.act(page, action)
	}
}

func (s *script) act(page *browser.Page, action string) {
	verb, argument, _ := strings.Cut(action, "=")
	target, second, _ := strings.Cut(argument, "=>")
	do, ok := map[string]func(){
		"click":  func() { page.Click(argument) },
		"hover":  func() { page.Hover(argument) },
		"focus":  func() { page.Focus(argument) },
		"wait":   func() { page.WaitFor(argument) },
		"press":  func() { page.Press(argument) },
		"type":   func() { page.Type(argument) },
		"go":     func() { page.Go(argument) },
		"reload": page.Reload,
		"fill":   func() { page.Fill(target, second) },
		"choose": func() { page.Choose(target, second) },
		"drag":   func() { page.Drag(target, second) },
		"upload": func() { page.Upload(target, second) },
		"text":   func() { fmt.Println(page.Text(argument)) },
		"eval":   func() { fmt.Printf("%s\n", browser.Eval[[]byte](page, argument)) },
		"axe":    page.Axe,
		"size":   func() { page.Resize(s.size(argument)) },
		"shot":   func() { page.Screenshot(argument) },
		"program": func() {
			text, err := os.ReadFile(argument)
			s.check(err)
			page.SetProgram(string(text))
		},
		"sleep": func() {
			duration, err := time.ParseDuration(argument)
			s.check(err)
			time.Sleep(duration)
		},
	}[verb]
	if !ok {
		s.Fatalf("no action is called %q; -h lists them", verb)
	}
	do()
}
