package messages

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stagewalk/stagewalk/core/vocab"
)

// A newcomer takes two words for two things.
func TestChineseHasOneWordForEachThing(t *testing.T) {
	texts := read("zh")
	lessons, _ := filepath.Glob("../../lessons/*/zh.md")
	if len(lessons) == 0 {
		t.Fatal("found no lessons")
	}
	for _, lesson := range lessons {
		text, err := os.ReadFile(lesson)
		if err != nil {
			t.Fatal(err)
		}
		texts[lesson] = string(text)
	}
	// Code, a lesson's queries and its links to the glossary are in English. The rest are other words with 键 in them.
	exempt := regexp.MustCompile("`[^`\n]+`" + `|\|.*?(\}\}|\]\])|\{#.*\}|尝试（attempt）|键值对|键盘|快捷键|关键`)
	for name, text := range texts {
		texts[name] = exempt.ReplaceAllString(text, "")
	}
	for word, other := range map[string]string{
		"key": "键", "行动算子": "action", "尝试": "attempt", "检查点": "Checkpoint", "逐出": "驱逐", "Map 输出": "map 输出", "Map Task": "map Task",
	} {
		for name, text := range texts {
			if strings.Contains(text, other) {
				t.Errorf("%s has %s, where the rest say %s", name, other, word)
			}
		}
	}
	if over := texts["move.over"]; over != "步过" {
		t.Errorf("Over is %s, and debuggers say 步过", over)
	}
}

func TestChineseDoesNotGoThroughOneThingInTurn(t *testing.T) {
	say := Load("zh").About(nil)
	for count, inTurn := range map[vocab.Number]bool{1: false, 2: true} {
		if text := say.Say("getShuffleDependencies.visit", vocab.Text("a"), count); strings.Contains(text, "逐个") != inTurn {
			t.Errorf("got %s", text)
		}
	}
}
