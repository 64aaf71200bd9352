// Package engine runs a scenario: it wires the program reader, the RDDs, the scheduler and the
// cluster together, as a SparkContext does.
package engine

import (
	"github.com/stagewalk/stagewalk/core/cluster"
	"github.com/stagewalk/stagewalk/core/data"
)

// A Scenario is all that the learner chose. The same scenario always gives the same result.
type Scenario struct {
	Program string `json:"program"`
	// Language is "scala" or "python". It is recognised from the text if empty.
	Language string   `json:"language,omitempty"`
	Args     []string `json:"args,omitempty"`
	// Files are the data that the program can read.
	Files []data.File `json:"files,omitempty"`
	// Assumptions holds the learner's answers, by the id of the assumption.
	Assumptions map[string]string `json:"assumptions,omitempty"`
	// Conf holds the flags of spark-submit, by the names of their settings. The program's own win over them.
	Conf map[string]string `json:"conf,omitempty"`
	// Cluster holds what the learner has edited. The rest follows the program's settings, or else the defaults.
	Cluster cluster.Spec `json:"cluster,omitzero"`
	Faults  []Fault      `json:"faults,omitempty"`
}

// A Fault is something that breaks at a moment of the run. Its kinds are package cluster's.
type Fault = cluster.Fault
