// Package e2e uses the real site in a real browser, as a learner does.
package e2e

import (
	"testing"

	"github.com/stagewalk/stagewalk/tools/workshop/browser"
)

func TestMain(m *testing.M) {
	defer browser.Stop()
	m.Run()
}
