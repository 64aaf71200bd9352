package eventlog

import (
	"cmp"
	"strings"
	"time"

	"github.com/stagewalk/stagewalk/core/eventlog/internal/event"
	"github.com/stagewalk/stagewalk/core/vocab"
)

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
		return vocab.Say("log.why.lost", whyRemoved(end.Detail))
	case "TaskKilled":
		return vocab.Say("log.why.killed", quoted(end.Detail))
	case "TaskCommitDenied":
		return vocab.Say("log.why.commitDenied")
	case "ExceptionFailure":
		return vocab.Say("log.why.exception", vocab.Code(event.Headline(end.Class)), quoted(end.Detail))
	}
	return quoted(event.Headline(end.Reason))
}

// callSite is the job's name in the Spark UI.
func (j *job) callSite() string {
	if final := j.final(); final != nil {
		return event.Headline(final.name)
	}
	return event.Headline(j.CallSite)
}

// operator is the method that a call site such as "count at Main.scala:8" names.
func operator(callSite string) string {
	method, _, _ := strings.Cut(callSite, " at ")
	return cmp.Or(method, "runJob")
}
