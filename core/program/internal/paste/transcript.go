package paste

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// cutPrompt returns what follows scala>, >>> or In [1]: at the start of text.
func cutPrompt(text string) (rest string, ok bool) {
	text = trimLeft(text)
	if after, ok := strings.CutPrefix(text, "In"); ok && startsWith(trimLeft(after), "[") {
		return cutMark(strings.TrimLeft(trimLeft(after)[1:], "0123456789* \u00a0"), "]:")
	}
	return cutMark(text, "scala>", ">>>")
}

// cutContinuation returns what follows the prompt of a command's later lines.
func (c *cleaner) cutContinuation(text string) (rest string, ok bool) {
	if c.language == Scala {
		return cutMark(trimLeft(text), "|", "...:")
	}
	return cutMark(trimLeft(text), "....:", "...:", "...", "…")
}

// cutMark cuts one of the marks, and one space after it.
func cutMark(text string, marks ...string) (rest string, ok bool) {
	for _, mark := range marks {
		if rest, ok = strings.CutPrefix(text, mark); ok {
			if r, size := utf8.DecodeRuneInString(rest); r != '\t' && isBlank(r) {
				rest = rest[size:]
			}
			return rest, true
		}
	}
	return text, false
}

func isPrompted(l line) bool {
	_, ok := cutPrompt(l.text)
	return ok
}

func (c *cleaner) hasPrompt(lines []line) bool {
	for l := range outsideText(lines, c.language) {
		// In Scala >>> is an operator, with which a line may start.
		if isPrompted(l) && (c.language == Python || !startsWith(trimLeft(l.text), ">>>")) {
			return true
		}
	}
	return false
}

// cleanTranscript cleans each exchange with a shell: a prompt and all that stands before the next.
func (c *cleaner) cleanTranscript(lines []line) {
	var failed []line
	for len(lines) > 0 {
		end := 1
		for end < len(lines) && !isPrompted(lines[end]) {
			end++
		}
		exchange := lines[:end]
		lines = lines[end:]
		typed := c.cleanCommand(exchange)
		isError := c.cleanReply(exchange[typed:], exchange[:typed])
		// What the shell refused never ran. It stays only if nothing was typed after it,
		// for then it is what the user wants explained.
		if slices.ContainsFunc(exchange, func(l line) bool { return trim(l.text) != "" }) {
			setAside(failed, rejected)
			if failed = nil; isError {
				failed = exchange[:typed]
			}
		}
	}
}

// cleanCommand cuts the prompts from what was typed in an exchange, and returns its number of lines.
func (c *cleaner) cleanCommand(lines []line) int {
	first := &lines[0]
	rest, ok := cutPrompt(first.text)
	if !ok {
		return 0
	}
	isCell := startsWith(trimLeft(first.text), "In")
	for ok { // What is typed or pasted ahead of the shell leaves several prompts on one line.
		first.keepOnly(rest)
		if rest, ok = cutPrompt(first.text); !ok && c.language == Python && startsWith(first.text, "... ") {
			rest, ok = c.cutContinuation(first.text)
		}
	}
	rest = first.text
	first.fresh = !startsWith(trimLeft(rest), ".")
	if c.language == Scala && startsWith(trimLeft(rest), ":") {
		first.setAside(command)
		if !startsWith(trimLeft(rest), ":pa") {
			return 1
		}
		return 1 + linesBefore(lines[1:], "// Exiting paste mode", "^D")
	}
	if isCell && (len(lines) == 1 || !startsWith(trimLeft(lines[1].text), "...")) && trim(rest) == "" {
		return 1 + linesBefore(lines[1:], "Out[") // Copied from Jupyter, where the prompt has a line to itself.
	}
	return c.cleanContinuations(lines)
}

func linesBefore(lines []line, marks ...string) int {
	for i, l := range lines {
		if startsWith(trimLeft(l.text), marks...) {
			return i
		}
	}
	return len(lines)
}

func (c *cleaner) cleanContinuations(lines []line) int {
	x, inSuite := lexer{language: c.language}, false
	for i := range lines {
		l := &lines[i]
		rest, prompted := c.cutContinuation(l.text)
		switch text := trimLeft(l.text); {
		case i == 0:
		case prompted && (text != l.text || c.language == Python || !x.atStatement()): // Not the |a|b| of a table.
			l.keepOnly(rest)
		case isRefusal(text), x.atStatement() && !isChained(text) && !(inSuite && text != l.text):
			return i
		}
		if key := controlKey.FindStringIndex(l.text); key != nil && !x.inText() {
			l.setAsideFrom(key[0], command)
		}
		code := x.feed(l.text)
		inSuite = inSuite || c.language == Python && endsWith(trim(code), ":")
		if c.language == Scala && x.brackets == 0 {
			l.setAsideFrom(echoInLine(code, trimLeft(lines[0].text)), output)
		}
	}
	return len(lines)
}

// controlKey is how a terminal echoes Ctrl-D and its like: alone, or for ^C also after what it cancels.
var controlKey = regexp.MustCompile(`^\s*(\^[CDLZ]\s*)+$|^.*\^C\s*$`)

// isChained reports whether text starts like .map(f).
func isChained(text string) bool {
	name, _ := cutName(strings.TrimPrefix(text, "."))
	return startsWith(text, ".") && name != ""
}

// echoInLine returns where the shell's echo starts in a line that has lost its break, or else its length.
func echoInLine(code, firstLine string) int {
	defined := ""
	if startsWith(firstLine, "val ", "var ") {
		defined, _ = cutName(trimLeft(firstLine[len("val "):]))
	}
	depth := 0
	for i := range code {
		depth += count(code[i] == '(', code[i] == '{') - count(code[i] == ')', code[i] == '}')
		if depth > 0 || code[i] != ' ' || i == 0 || code[i-1] == ' ' || endsWith(code[:i], "val", "var", ";") {
			continue
		}
		if name := echoedName(code[i:]); name != "" && (name == defined || isResultName(name)) {
			return i
		}
	}
	return len(code)
}

// cleanReply sets aside what the shell printed, and reports whether it refused the command.
// Code that stands among the output without a prompt is kept.
func (c *cleaner) cleanReply(lines, typed []line) (refused bool) {
	x, inSuite, inError := lexer{language: c.language}, false, false
	prints := slices.ContainsFunc(typed, func(l line) bool { return contains(l.text, "print") })
	for i := range lines {
		l := &lines[i]
		text := trim(l.text)
		refused = refused || isRefusal(text)
		inError = inError || refused || startsWith(text, "Traceback ", "<console>:")
		continues := !x.atStatement() || inSuite && (text == "" || trimLeft(l.text) != l.text) ||
			i > 0 && lines[i-1].reason == "" && isChained(text)
		repeats := len(typed) > 0 && text == trim(typed[0].text) && startsWith(text, "import ")
		isCode := continues || c.looksLikeCode(text) || !prints && isAssignment(text)
		if inError || repeats || !isCode || !continues && c.isShellCommand(text) {
			l.setAside(c.reasonInReply(text))
			continue
		}
		code := trim(x.feed(l.text))
		inSuite = inSuite && continues || c.language == Python && endsWith(code, ":")
	}
	return refused
}

func (c *cleaner) reasonInReply(text string) string {
	if c.isShellCommand(text) {
		return command
	}
	return output
}

// isRefusal reports whether text is a shell's complaint about a command of which nothing ran.
func isRefusal(text string) bool {
	return startsWith(text, "<console>:") && contains(text, " error: ") ||
		startsWith(text, "error: ", "SyntaxError: ", "IndentationError: ", "NameError: ", "AttributeError: ")
}
