package e2e

import (
	"strings"
	"testing"

	"github.com/stagewalk/stagewalk/tools/workshop/browser"
)

// A browser that does not know a colour draws it black. esbuild cannot rewrite these for the oldest browsers.
func TestTheStylesheetHasOnlyColoursThatOldBrowsersKnow(t *testing.T) {
	stylesheet := string(siteFile(t, assetName(t, "style.*.css")))
	for _, newer := range []string{"light-dark(", "color-mix(", "(from ", "oklch(", "oklab("} {
		if strings.Contains(stylesheet, newer) {
			t.Errorf("the stylesheet uses %s", newer)
		}
	}
}

func TestTheGraphTakesTheColoursOfEitherTheme(t *testing.T) {
	const light, dark = "rgb(255, 255, 255)", "rgb(28, 32, 40)"
	for _, system := range []struct {
		options []browser.Option
		colour  string
	}{{nil, light}, {[]browser.Option{browser.Dark()}, dark}} {
		p := browser.Open(t, "#/playground", system.options...)
		for theme, want := range map[string]string{"": system.colour, "light": light, "dark": dark} {
			p.Run(`document.documentElement.dataset.theme = "` + theme + `"`)
			p.Wait(`getComputedStyle(document.querySelector(".graph-body")).fill === "` + want + `"`)
		}
	}
}
