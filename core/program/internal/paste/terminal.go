package paste

import (
	"regexp"
	"slices"
	"strings"
)

// This file knows what stands in a terminal before Spark's own prompt.

var (
	// As in "$ ", "(base) ann@box:~/spark$ ", "[root@master bin]# ", "ann@mac ~ % ", "bash-4.2$ " and "PS C:\spark> ".
	terminalPrompt = regexp.MustCompile(`^(\(\S+\) )?([$➜❯] |\[?[\w.-]+@[\w.-]+[^$#%=(]*[$#%]( |$)|\[[\w.-]+@[^\]]+\][$#]|[\w.-]+:\S+ [\w.-]+\$ |(ba)?sh-[\d.]+[$#] |(PS )?[A-Z]:\\[^>]*>)`)
	// Variables that are set for one command, as in "PYSPARK_PYTHON=python3 pyspark".
	environment = regexp.MustCompile(`^([A-Z_][A-Z_\d]*=("[^"]*"|\S*) +)+`)
	// The arguments of a command, which do not start as the rest of an assignment or of an expression would.
	arguments = regexp.MustCompile(`^([\w~$]|\.\.?(/|$)|[/-]\S)[^(){}]*$`)
)

func (c *cleaner) isShellCommand(text string) bool {
	if terminalPrompt.MatchString(text) {
		return true
	}
	text = text[len(environment.FindString(text)):]
	path, rest, _ := strings.Cut(text, " ")
	program := path[strings.LastIndexByte(path, '/')+1:]
	if among(program, "spark-shell spark-submit pyspark") {
		return rest == "" || startsWith(rest, "--", `\`)
	}
	const everyday = "cd ls cat mkdir cp mv rm tar unzip wget curl ssh sudo export source vi vim nano pip pip3 conda docker hadoop hdfs"
	return !c.defined[program] && among(program, everyday) && arguments.MatchString(rest) ||
		startsWith(text, "pip install ", "hadoop fs -", "hdfs dfs -") ||
		endsWith(program, ".sh") && (program != path || startsWith(program, "start-", "stop-"))
}

// cleanStartup sets aside the start of each Spark shell: its banner, and the terminal session that led to it.
func (c *cleaner) cleanStartup(lines []line) {
	x, session := lexer{language: c.language}, -1 // the first command since the last code
	for i := 0; i < len(lines); i++ {
		switch text := trim(lines[i].text); {
		case x.inText():
		case text == "Welcome to" && i+1 < len(lines) && startsWith(trimLeft(lines[i+1].text), "____"):
			if session < 0 {
				session = i
			}
			end := i + bannerLength(lines[i:])
			for j := session; j < end; j++ {
				lines[j].setAside(c.reasonInReply(trim(lines[j].text)))
			}
			x, session, i = lexer{language: c.language}, -1, end-1
			continue
		case c.isShellCommand(text):
			if session < 0 {
				session = i
			}
			continue // its quotes and globs are not the program's
		case isPrompted(lines[i]), c.looksLikeCode(text):
			session = -1
		case session >= 0:
			continue
		}
		x.feed(lines[i].text)
	}
}

// bannerLength counts the lines of Spark's logo, and those after it that a shell prints before its first prompt.
func bannerLength(lines []line) int {
	past := slices.IndexFunc(lines, func(l line) bool {
		text := trim(l.text)
		return text != "" && !isLogLine(text) && !startsWith(text, "Welcome to", "__", "/_", "/ _", `_\`,
			"Using ", "Type ", "Spark context ", "Spark session ", "SparkSession ", "SparkContext ", "SQL context ", "Setting default ", "To adjust ")
	})
	if past < 0 {
		return len(lines)
	}
	return past
}
