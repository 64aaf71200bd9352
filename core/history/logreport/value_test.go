package logreport

import (
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/stagewalk/stagewalk/core/vocab"
	"github.com/stagewalk/stagewalk/core/vocab/vocabtest"
)

func TestEveryKindOfValueCrossesTheWire(t *testing.T) {
	sent := &Problem{Message: vocab.Say("any", append(vocabtest.EveryKind(), nil)...)}
	_, received := Decode(Encode(nil, sent), func() {})
	if diff := cmp.Diff(sent, received); diff != "" {
		t.Error(diff)
	}
}
