package paste

import (
	"regexp"
	"strconv"
	"strings"
)

// cleanListing sets aside the magics, output and prose that stand between statements.
func (c *cleaner) cleanListing(lines []line) {
	x, cellReason, inCommand := lexer{language: c.language}, "", false
	for i := range lines {
		l := &lines[i]
		text := trim(l.text)
		endsCell := contains(text, "COMMAND -----")
		if l.fresh || isMagic(text) || endsCell {
			cellReason = ""
		}
		if c.inSQLFile && (i == 0 && !isMagic(text) || endsCell) {
			cellReason = inSQL
		}
		switch {
		case c.inSQLFile && endsCell:
			l.text, l.fresh = "", true
		case cellReason != "":
			l.setAside(cellReason)
		case !x.atStatement():
		case isMagic(text):
			cellReason = c.cleanMagic(l)
		case inCommand, c.isShellCommand(text), c.language == Python && c.isForIPython(text):
			l.setAside(command)
			inCommand = endsWith(text, `\`)
		case c.isPlaceholder(l.text):
			l.setAside(placeholder)
		case c.isOutput(text):
			l.setAside(output)
		case trimLeft(l.text) == l.text && c.isProse(text):
			if l.setAside(prose); introducesOutput(text) {
				c.cleanOutput(lines[i+1:])
			}
		}
		x.feed(l.text)
	}
}

// cleanOutput sets aside the paragraph after a label such as "Output:", up to any code in it.
func (c *cleaner) cleanOutput(lines []line) {
	for len(lines) > 0 && trim(lines[0].text) == "" {
		lines = lines[1:]
	}
	for i := range lines {
		text := trim(lines[i].text)
		word, rest := cutName(text)
		if text == "" || among(word, keywords) && !startsWith(rest, ":", ",") || isAssignment(text) || c.looksLikeCode(text) {
			return
		}
		lines[i].setAside(output)
	}
}

var (
	// A request for help, such as "?math" or "sc.textFile??".
	helpRequest = regexp.MustCompile(`^(\?\?? *[\w.%*]*|[\w.%*]+ ?\?\??)$`)
	// A shell command, perhaps with a variable that keeps its output: "files = !ls".
	shellEscape = regexp.MustCompile(`^(\w+ *= *)?!([^=]|$)`)
)

// isForIPython reports whether a line is not Python, but a command that IPython handles itself.
func (c *cleaner) isForIPython(text string) bool {
	return shellEscape.MatchString(text) || helpRequest.MatchString(trim(bare(text, Python))) && !c.isProse(text)
}

func isMagic(text string) bool {
	name, _ := cutName(strings.TrimLeft(text, "%"))
	return startsWith(text, "%") && len(name) > 1
}

// cleanMagic cleans a line such as %time or %md. It returns the reason to set aside
// the rest of the cell, or "" if that is code.
func (c *cleaner) cleanMagic(l *line) (cellReason string) {
	magic, rest := cutWhile(trimLeft(l.text), func(r rune) bool { return !isBlank(r) })
	// Zeppelin puts a group of interpreters before the language, as in %spark.sql and %livy.pyspark.
	name := magic[strings.LastIndexAny(magic, "%.")+1:]
	if name == "spark2" {
		name = "spark"
	}
	switch named := languageNamed(name); {
	case isSparkmagic(l.text):
	case named == c.language && !startsWith(trimLeft(rest), "-"), among(magic, "%time %timeit %prun"):
		l.keepOnly(withoutOptions(rest))
		return ""
	case among(name, "md markdown"):
		cellReason = prose
	case among(name, "sh bash script fs writefile configure conf dep"):
		cellReason = command
	case among(name, "sql sparksql"):
		if l.fresh = true; startsWith(trimLeft(rest), "-") { // options
			rest = ""
		}
		l.keepOnly(l.text[len(l.text)-len(rest):])
		l.setAside(inSQL)
		return inSQL
	case named != "", among(name, "jdbc hive r ir sparkr html javascript angular"):
		cellReason = otherLanguage
	}
	l.setAside(command)
	return cellReason
}

// isSparkmagic tells Jupyter's %%spark and "%spark add", which serve both languages, from Zeppelin's %spark, which is Scala.
func isSparkmagic(text string) bool {
	magic, rest, _ := strings.Cut(trim(text), " ")
	subcommand, _ := cutName(rest)
	return magic == "%%spark" || magic == "%spark" && (startsWith(rest, "-") || among(subcommand, "add info config logs delete cleanup"))
}

// withoutOptions cuts the -n 1 -r1 from the arguments of %timeit.
func withoutOptions(text string) string {
	for text = trimLeft(text); startsWith(text, "-"); {
		_, text = cutName(text[1:])
		_, text = cutDigits(trimLeft(text))
		text = trimLeft(text)
	}
	return text
}

// cutLineNumbers cuts the numbers from each run of lines that count up by one.
func (c *cleaner) cutLineNumbers(lines []line) {
	x := lexer{language: c.language}
	for i := 0; i < len(lines); i++ {
		if x.atStatement() {
			if n := numberedRun(lines[i:]); n > 0 {
				cutNumbers(lines[i : i+n])
				i += n - 1
				continue
			}
		}
		x.feed(lines[i].text)
	}
}

// cutNumber splits a line into its number and what follows that and its mark.
func cutNumber(text string) (digits, rest string) {
	digits, rest = cutDigits(trimLeft(text))
	if startsWith(rest, " |") {
		return digits, rest[2:]
	}
	if startsWith(rest, ":", "|", ")") || startsWith(rest, ".") && digits != "" {
		return digits, rest[1:]
	}
	return digits, rest
}

// numberedRun returns how many lines at the start count up by one, or 0 if fewer than two do.
// Empty lines need no number.
func numberedRun(lines []line) (length int) {
	previous, previousAt := 0, 0
	for i, l := range lines {
		if i > 0 && trim(l.text) == "" {
			continue
		}
		digits, rest := cutNumber(l.text)
		number, err := strconv.Atoi(digits)
		if err != nil || i > 0 && number != previous+1 && number != previous+i-previousAt || startsWith(rest, " to ", " until ") {
			break
		}
		if previous, previousAt = number, i; i > 0 {
			length = i + 1
		}
	}
	return length
}

// cutNumbers keeps the lines' indentation, whether or not short numbers are padded on the right.
func cutNumbers(lines []line) {
	gaps, widest := map[int]int{}, 0 // the least indentation after the numbers of each width
	for _, l := range lines {
		if digits, rest := cutNumber(l.text); trim(rest) != "" {
			gap := len(rest) - len(strings.TrimLeft(rest, " "))
			if least, seen := gaps[len(digits)]; !seen || gap < least {
				gaps[len(digits)] = gap
			}
			widest = max(widest, len(digits))
		}
	}
	for i := range lines {
		digits, rest := cutNumber(lines[i].text)
		if trim(rest) != "" && gaps[len(digits)] == gaps[widest]+widest-len(digits) {
			rest = rest[widest-len(digits):]
		}
		lines[i].keepOnly(rest)
	}
}

// dedent cuts the margin that all the statements of a Python snippet share.
func dedent(lines []line) {
	var statements []*line
	x, opensBlock := lexer{language: Python}, false
	for i := range lines {
		starts, code := x.atStatement(), trim(x.feed(lines[i].text))
		if starts && code != "" {
			statements = append(statements, &lines[i])
		}
		if len(statements) == 1 && code != "" {
			opensBlock = endsWith(code, ":")
		}
	}
	// A selection that starts at the first letter leaves the first line without its margin.
	if len(statements) > 2 && margin(statements[0]) == "" && !opensBlock &&
		startsWith(margin(statements[1]), "    ", "\t") && !isChained(trimLeft(statements[1].text)) {
		statements = statements[1:]
	}
	if len(statements) == 0 {
		return
	}
	shared := margin(statements[0])
	for _, l := range statements {
		if !startsWith(l.text, shared) {
			return
		}
	}
	for _, l := range statements {
		l.keepOnly(l.text[len(shared):])
	}
}

func margin(l *line) string { return l.text[:len(l.text)-len(strings.TrimLeft(l.text, " \t"))] }
