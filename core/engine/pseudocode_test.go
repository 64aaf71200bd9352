package engine_test

import (
	"regexp"
	"strings"
	"testing"

	"github.com/stagewalk/stagewalk/core/cluster"
	"github.com/stagewalk/stagewalk/core/engine"
	"github.com/stagewalk/stagewalk/core/messages"
)

func TestPseudocodeIsTranslatedAndKeepsSparksNames(t *testing.T) {
	prose := regexp.MustCompile(`\b(a|the|is|it|its|to|of|on|no|them|those|nothing)\b`)
	name := regexp.MustCompile(`\w*[a-z][A-Z_]\w*`)
	for _, language := range messages.Languages()[1:] {
		catalog := messages.Load(language)
		for _, listing := range append(engine.Listings(), cluster.Listings()...) {
			for _, line := range listing.Lines {
				english := strings.TrimSpace(line.Text)
				translated := catalog.Pseudocode(english)
				if prose.MatchString(translated) {
					t.Errorf("%s: %q is not translated", language, english)
				}
				for _, want := range name.FindAllString(english, -1) {
					if !strings.Contains(translated, want) {
						t.Errorf("%s: %q lacks %s", language, translated, want)
					}
				}
			}
		}
	}
}

func TestPseudocodeHasOnlyTheIndentsThatThePageDraws(t *testing.T) {
	drawn := regexp.MustCompile(`^(  ){0,4}\S`) // see data-indent in debugger.css
	for _, listing := range append(engine.Listings(), cluster.Listings()...) {
		for _, line := range listing.Lines {
			if !drawn.MatchString(line.Text) {
				t.Errorf("%s: %q", listing.Name, line.Text)
			}
		}
	}
}
