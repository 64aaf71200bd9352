package messages

import (
	"testing"
	"time"

	"github.com/google/go-cmp/cmp"

	"github.com/stagewalk/stagewalk/core/history"
	"github.com/stagewalk/stagewalk/core/vocab"
	"github.com/stagewalk/stagewalk/core/vocab/vocabtest"
)

func speaker(language, text string) Speaker {
	catalog := Load(language)
	catalog.texts["test"] = text
	return catalog.About(&history.History{RDDs: []*history.RDD{{ID: 1, Name: "b"}, {ID: 6, Inner: "cogroup"}}})
}

func TestSentences(t *testing.T) {
	stages := func(n int) (list vocab.List) {
		for id := range n {
			list = append(list, vocab.Stage(id))
		}
		return list
	}
	for _, c := range []struct {
		language, text string
		arg            vocab.Value
		want           string
	}{
		{"en", "{0} is next.", vocab.RDD(1), "b [1] is next."},
		{"en", "{0}", vocab.Partition{RDD: 6, Index: 2}, "Partition 2 of cogroup [6]"},
		{"zh-CN", "{0}", vocab.Partition{RDD: 6, Index: 2}, "cogroup [6] 的分区 2"},
		{"fr", "See {0}. {0} waits.", vocab.Stage(2), "See stage 2. Stage 2 waits."},
		{"en", "{0} {0|task|tasks}", vocab.Number(1), "1 task"},
		{"en", "{0} {0|task|tasks}", vocab.Number(0), "0 tasks"},
		{"en", "{0} {0|runs|run}", stages(3), "Stage 0, stage 1 and stage 2 run"},
		{"en", "{0}", stages(8), "Stage 0, stage 1, stage 2, stage 3, stage 4 and 3 more"},
		{"zh", "{0}", stages(3), "Stage 0、Stage 1 和 Stage 2"},
		{"en", "{0}", stages(0), "none"},
		{"en", "{0}", vocab.Duration(3250 * time.Millisecond), "3.2 s"},
		{"en", "{0}", vocab.Bytes(3 << 20), "3 MiB"},
		{"en", "{{ {0} {5}", vocab.Text("{0} `x`"), "{ {0} `x` {5}"},
	} {
		if got := Plain(speaker(c.language, c.text).Sentence(vocab.Say("test", c.arg))); got != c.want {
			t.Errorf("%s %q: got %q, want %q", c.language, c.text, got, c.want)
		}
	}
}

func TestPiecesKeepCodeAndSubjects(t *testing.T) {
	got := speaker("en", "{0} goes on `stack`").Pieces(vocab.Say("test", vocab.RDD(1)))
	want := []Piece{{Text: "b [1]", Subject: vocab.RDD(1)}, {Text: " goes on "}, {Text: "stack", Code: true}}
	if diff := cmp.Diff(want, got); diff != "" {
		t.Error(diff)
	}
}

func TestEveryKindOfValueHasWords(t *testing.T) {
	for _, value := range vocabtest.EveryKind() {
		if got := speaker("en", "").Text(value); got == "" && value != vocab.Text("") {
			t.Errorf("%#v is shown as nothing", value)
		}
	}
}
