package settings_test

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/stagewalk/stagewalk/core/messages"
	"github.com/stagewalk/stagewalk/core/settings"
	"github.com/stagewalk/stagewalk/core/vocab"
)

var update = flag.Bool("update", false, "rewrite the tables of docs/settings.md")

const (
	referencePath = "../../docs/settings.md"
	tablesMark    = "<!-- What follows is generated: go test ./core/settings -update -->\n"
)

func TestReferencePageIsCurrent(t *testing.T) {
	written, err := os.ReadFile(referencePath)
	if err != nil {
		t.Fatal(err)
	}
	introduction, _, _ := strings.Cut(string(written), tablesMark)
	page := introduction + tablesMark + tables()
	if *update {
		if err := os.WriteFile(referencePath, []byte(page), 0o644); err != nil {
			t.Fatal(err)
		}
	} else if diff := cmp.Diff(page, string(written)); diff != "" {
		t.Errorf("docs/settings.md is out of date; run this test with -update:\n%s", diff)
	}
}

func tables() string {
	var page strings.Builder
	page.WriteString("\n## The settings\n\n| Setting | Default | Value | Effect |\n|---|---|---|---|\n")
	for _, s := range settings.All() {
		fmt.Fprintf(&page, "| `%s` | %s | %s | %s |\n", s.Name, code(strings.Fields(s.Default), ""), english(s.Type), english(s.Effect))
	}
	page.WriteString("\n## Not modelled\n\nEach of these gets a note at its line, unless it is an `enabled` that is `false`.\n\n| Subject | Names that start with |\n|---|---|\n")
	for _, family := range settings.Unmodelled() {
		fmt.Fprintf(&page, "| %s | %s |\n", english(family.Subject), code(strings.Fields(family.Prefixes), ", "))
	}
	return page.String()
}

func code(words []string, separator string) string {
	for i, word := range words {
		words[i] = "`" + word + "`"
	}
	return strings.Join(words, separator)
}

func english(message vocab.Message) (text string) {
	for _, piece := range messages.Load("en").About(nil).Pieces(message) {
		if piece.Code {
			piece.Text = "`" + piece.Text + "`"
		}
		text += piece.Text
	}
	return text
}
