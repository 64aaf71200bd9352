package eventlog

import (
	"cmp"
	"strings"
	"time"

	"github.com/stagewalk/stagewalk/core/eventlog/internal/event"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// longestHeadline is in characters.
const longestHeadline = 200

// headline shortens a text that may hold a whole stack trace or plan to its telling line.
// That is the first, but a Python traceback names its exception in the first line that is not indented.
func headline(text string) string {
	first, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	if before, traceback, found := strings.Cut(text, "Traceback (most recent call last):\n"); found {
		for line := range strings.Lines(traceback) {
			if !strings.HasPrefix(line, " ") {
				lead, _, _ := strings.Cut(before, ", most recent failure")
				first = strings.TrimPrefix(lead+": "+line, ": ")
				break
			}
		}
	}
	return oneLine(first)
}

// oneLine joins the lines of a text, such as SQL, and cuts it short.
func oneLine(text string) string {
	text = strings.Join(strings.Fields(text), " ")
	if runes := []rune(text); len(runes) > longestHeadline {
		return string(runes[:longestHeadline]) + "…"
	}
	return text
}

// duration converts milliseconds. It stops at a century, since sums of durations must not overflow.
func duration(milliseconds int64) time.Duration {
	const century = 100 * 365 * 24 * 3600 * 1000
	return time.Duration(max(0, min(milliseconds, century))) * time.Millisecond
}

func lasting(milliseconds int64) vocab.Duration { return vocab.Duration(duration(milliseconds)) }

// quoted is a reason in Spark's words.
func quoted(reason string) vocab.Message {
	if reason == "" {
		return vocab.Say("log.noReason")
	}
	return vocab.Say("log.quote", vocab.Code(reason))
}

// whyFailed says how a task ended without success.
func whyFailed(end *event.End) vocab.Message {
	switch end.Reason {
	case "FetchFailed":
		if end.From == "" {
			return vocab.Say("log.why.fetchUnknown", vocab.Number(end.Shuffle))
		}
		return vocab.Say("log.why.fetch", vocab.Number(end.Shuffle), vocab.Executor(end.From))
	case "ExecutorLostFailure":
		return vocab.Say("log.why.lost", quoted(end.Detail))
	case "TaskKilled":
		return vocab.Say("log.why.killed", quoted(end.Detail))
	case "TaskCommitDenied":
		return vocab.Say("log.why.commitDenied")
	case "ExceptionFailure":
		return vocab.Say("log.why.exception", vocab.Code(headline(end.Class)), quoted(end.Detail))
	}
	return quoted(headline(end.Reason))
}

// callSite is the job's name in the Spark UI.
func (j *job) callSite() string {
	if final := j.final(); final != nil {
		return headline(final.name)
	}
	return headline(j.CallSite)
}

// operator is the method that a call site such as "count at Main.scala:8" names.
func operator(callSite string) string {
	method, _, _ := strings.Cut(callSite, " at ")
	return cmp.Or(method, "runJob")
}
