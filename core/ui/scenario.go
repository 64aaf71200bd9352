package ui

import (
	"strings"

	"github.com/stagewalk/stagewalk/core/engine"
	"github.com/stagewalk/stagewalk/core/ui/internal/save"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// ReadScenario opens a file as the playground does: as a scenario file if its name or its text says so, and else as a program.
func ReadScenario(name, text string) (scenario engine.Scenario, problem *vocab.Message) {
	if !save.IsFile(text) && !strings.HasSuffix(name, scenarioSuffix) {
		return engine.Scenario{Program: text}, nil
	}
	work, refused := save.OpenFile(text)
	if refused != nil {
		return scenario, &refused.Message
	}
	return work.Scenario, nil
}
