package state

import (
	"github.com/stagewalk/stagewalk/core/engine"
	"github.com/stagewalk/stagewalk/core/insight"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A Sample is the records of a lesson's close-up of a shuffle, one line a map task.
type Sample struct {
	Records string
	// Reducers replaces the number that Shuffle has, if it is not 0.
	Shuffle, Reducers int
}

// Insight is what the side pane says of the current run. It is worked out once a run.
type Insight struct {
	*insight.Reading
	Total   vocab.Message
	Entries []insight.Entry
	// Advice is empty until it is Vetted, which takes more runs.
	Advice []insight.Advice
	Vetted bool

	subject     vocab.Value
	explanation insight.Explanation
}

// Insight returns the reading of the current run.
func (s *Session) Insight() *Insight {
	if s.insight == nil || s.insight.Run != s.Run {
		reading := insight.Read(s.Run)
		s.insight = &Insight{Reading: reading, Total: reading.Total(), Entries: reading.Outline(), Vetted: len(reading.Suggest()) == 0}
	}
	return s.insight
}

// UnvettedInsight returns the reading of the current run if a view has asked for it and its advice is still to be tried, or else nil.
func (s *Session) UnvettedInsight() *Insight {
	if s.insight == nil || s.insight.Run != s.Run || s.insight.Vetted {
		return nil
	}
	return s.insight
}

// Settled reports whether the run that is drawn is that of the program as it stands, with no other under way.
func (s *Session) Settled() bool {
	return s.Progress == 0 && s.Run.Scenario.Program == s.Scenario.Program
}

// Explain is Why, remembered for as long as the selection stays.
func (i *Insight) Explain(subject vocab.Value) insight.Explanation {
	if subject != i.subject {
		i.subject, i.explanation = subject, i.Why(subject)
	}
	return i.explanation
}

// CompareDialog is the popup that shows a Comparison.
const CompareDialog = "compare"

// Comparison is the playground's pinned run, and the two runs that its dialog shows.
type Comparison struct {
	Pinned *engine.Result
	// Sides is before and after.
	Sides       [2]Side
	Differences []insight.Difference
	// Query is the place of the one whose plans are drawn, or -1 if the sides show jobs.
	Query int
	// Tried is the advice that made the second run, if any did.
	Tried *insight.Advice
}

// A Side is one run of a comparison.
type Side struct {
	Run *engine.Result
	// Lines and Settings are those that the other scenario lacks.
	Lines    []insight.SourceLine
	Settings []vocab.Message
	// Picture is the markup of Job, or of every RDD if that is -1.
	Job     int
	Picture string
	// Wide is set for a picture that would be too small in half of the dialog.
	Wide bool
}
