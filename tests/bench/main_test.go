package bench

import (
	"testing"

	"github.com/stagewalk/stagewalk/tools/workshop/browser"
)

func TestMain(m *testing.M) {
	defer browser.Stop()
	m.Run()
}
