package program

import (
	"regexp"

	"github.com/stagewalk/stagewalk/core/program/internal/paste"
	"github.com/stagewalk/stagewalk/core/program/internal/syntax"
	"github.com/stagewalk/stagewalk/core/settings"
)

// launchLine finds a command that starts Spark, and has its flags as a group. A backslash continues a line.
var launchLine = regexp.MustCompile(`(?m)(?:^|[\s/\\>$#])(?:spark-shell|spark-submit|pyspark)(?:\.cmd)?[ \t]+((?:-|\\\r?\n)(?:\\\r?\n|[^\n])*)`)

// launchFlags joins the flags of the first such command that was pasted along with the code, and those of the input, which win.
func launchFlags(in Input, read *paste.Program) map[string]settings.Given {
	flags := map[string]settings.Given{}
	for _, aside := range read.SetAside {
		found := launchLine.FindStringSubmatchIndex(in.Text[aside.Span.Start:aside.Span.End])
		if found == nil || !aside.IsCommand() {
			continue
		}
		start := aside.Span.Start + found[2]
		for name, flag := range settings.ReadFlags(in.Text[start : aside.Span.Start+found[3]]) {
			flags[name] = settings.Given{Text: flag.Text, At: read.Source.Span(syntax.Range{Start: start + flag.Start, End: start + flag.End})}
		}
		break
	}
	for name, text := range in.Conf {
		flags[name] = settings.Given{Text: text}
	}
	return flags
}
