package event

import "strings"

// longestLine is in characters.
const longestLine = 200

// OneLine joins the lines of a text, such as SQL, and cuts it short.
func OneLine(text string) string {
	text = strings.Join(strings.Fields(text[:min(len(text), longestText)]), " ")
	if runes := []rune(text); len(runes) > longestLine {
		return string(runes[:longestLine]) + "…"
	}
	return strings.Clone(text) // so that a short line does not keep a long text alive
}

// Headline is the first line of a text, cut short.
func Headline(text string) string {
	first, _, _ := strings.Cut(strings.TrimSpace(text), "\n")
	return OneLine(first)
}

// CausedBy joins a failure to the one at the end of its chain, in Java's words.
const CausedBy = " Caused by: "

// failure reads a text that may hold whole stack traces, and keeps what went wrong.
func (d *Decoder) failure() string {
	text := strings.TrimSpace(d.wholeText())
	first, _, _ := strings.Cut(text, "\n")
	lead := ""
	// An aborted stage names its last task at length, as in "Lost task 0.3 in stage 1.0 (TID 5) (host executor 2): ".
	if before, task, aborted := strings.Cut(first, ", most recent failure: Lost task "); aborted {
		if _, thrown, found := strings.Cut(task, "): "); found {
			lead, first = OneLine(before)+": ", thrown
		}
	}
	cause := rootCause(text)
	if cause != "" && strings.Contains(first, pythonHeader) {
		return lead + cause
	}
	return lead + withCause(OneLine(first), cause)
}

func withCause(failure, cause string) string {
	switch {
	case failure == "":
		return cause
	case strings.Contains(failure, cause) || strings.HasSuffix(cause, failure):
		return failure
	}
	return failure + CausedBy + cause
}

const pythonHeader = "Traceback (most recent call last):"

// rootCause returns the last error in a chain of Java's or of Python's, or "" if the text has no chain.
func rootCause(text string) string {
	const javaHeader = "\nCaused by: "
	java, python := strings.LastIndex(text, javaHeader), strings.LastIndex(text, pythonHeader+"\n")
	if python > java {
		for line := range strings.Lines(text[python+len(pythonHeader):]) {
			if strings.TrimLeft(line, " \t\n") == line { // the frames are indented, and the error is not
				return OneLine(line)
			}
		}
	}
	if java >= 0 {
		return Headline(text[java+len(javaHeader):])
	}
	return ""
}
