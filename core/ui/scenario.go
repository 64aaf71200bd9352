package ui

import (
	"strings"

	"github.com/stagewalk/stagewalk/core/engine"
	"github.com/stagewalk/stagewalk/core/ui/internal/save"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// IsScenario reports whether a file's name or its text says that it is a scenario file.
func IsScenario(name, text string) bool {
	return save.IsFile(text) || strings.HasSuffix(name, scenarioSuffix)
}

// ReadScenario opens a file as the playground does: as a scenario file if it is one, and else as a program.
func ReadScenario(name, text string) (scenario engine.Scenario, problem *vocab.Message) {
	if !IsScenario(name, text) {
		return engine.Scenario{Program: text}, nil
	}
	work, refused := save.OpenFile(text)
	if refused != nil {
		return scenario, &refused.Message
	}
	return work.Scenario, nil
}
