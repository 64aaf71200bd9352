package paste

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// This file judges single lines. Each test wants positive signs, so that a line of
// code with a mistake in it passes none of those that would set it aside.

const keywords = "assert case catch class def del do elif else except finally for from global if implicit import " +
	"lambda lazy new object package pass print println private raise return throw trait try type val var while with yield"

// looksLikeCode reports whether a line that could be output is more likely a statement.
func (c *cleaner) looksLikeCode(text string) bool {
	code := bare(text, c.language)
	word, rest := cutName(code)
	switch {
	case word == "", c.isOutput(code):
		return false
	case among(word, "val var def") && c.language == Scala:
		// The shell echoes each definition with its type, and a method without its body.
		_, value, _ := strings.Cut(rest, " = ")
		return contains(rest, "=", "{") && (echoedName(code) == "" || c.callsKnownName(value))
	case among(word, "import from"):
		return contains(code, "import ") && !contains(code, ":")
	case among(word, "def for if while with try class object case else elif except"):
		return endsWith(code, ":", "{") || contains(code, "<-")
	case among(word, "print println"):
		return startsWith(rest, "(", " ")
	}
	if value, ok := strings.CutPrefix(trimLeft(rest), "="); ok {
		word, rest = cutName(trimLeft(value))
		return word != "" && (startsWith(rest, "(") || isMethodCall(rest))
	}
	return c.callsKnownName(code) || isMethodCall(rest) && endsWith(code, ")")
}

func (c *cleaner) callsKnownName(code string) bool {
	name, rest := cutName(code)
	return isMethodCall(rest) && (c.defined[name] || among(name, "sc spark") || isResultName(name))
}

func isAssignment(text string) bool {
	name, rest := cutName(text)
	return name != "" && startsWith(trimLeft(rest), "=") && !startsWith(trimLeft(rest), "=>", "==")
}

// introducesOutput reports whether a line of prose is a label such as "Output:".
func introducesOutput(text string) bool {
	text = strings.ToLower(strings.TrimRight(text, ":： *"))
	return endsWith(text, "output", "output is", "outputs", "result", "result is", "results", "prints") ||
		contains(text, "结果", "输出")
}

// isMethodCall reports whether text starts like .name, but not like the .14 of 3.14.
func isMethodCall(text string) bool {
	digits, _ := cutDigits(strings.TrimPrefix(text, "."))
	return isChained(text) && digits == ""
}

// isOutput knows the lines that Spark and its shells print, wherever they stand.
func (c *cleaner) isOutput(text string) bool {
	if name := echoedName(text); c.language == Scala && name != "" {
		code := bare(text, Scala)
		return isResultName(name) && !startsWith(code, "va") || contains(code, "] at ")
	}
	return isLogLine(text) ||
		contains(text, "RDD[") && contains(bare(text, c.language), "] at ") ||
		startsWith(text, "Out[") && contains(text, "]:") ||
		startsWith(text, "[Stage ", "CPU times: ", "Wall time: ", "Setting default log level", "To adjust logging level")
}

// isLogLine reports whether text starts with a date and a time, and has a level.
func isLogLine(text string) bool {
	stamp, rest := cutWhile(text, func(r rune) bool { return strings.ContainsRune("0123456789/-:,. T", r) })
	return len(stamp) > len("00:00:00") && startsWith(rest, "INFO ", "WARN ", "ERROR ", "DEBUG ")
}

// isRule reports whether a line is only a row of one sign, as between the parts of someone's notes.
func isRule(text string) bool {
	return len(text) >= 3 && contains("-=*_~", text[:1]) && strings.Trim(text, text[:1]) == ""
}

// isPlaceholder reports whether a line is `val data = ...`, by which a snippet says that it leaves a part out.
func (c *cleaner) isPlaceholder(text string) bool {
	defined, elided, _ := strings.Cut(trim(bare(text, c.language)), "=")
	if elided = trim(elided); c.language == Python {
		return isAssignment(text) && among(elided, "... …")
	}
	return among(defined, "... …") || startsWith(text, "val ", "var ") && among(elided, "... … ???")
}

// isProse reports whether a line is a sentence or a heading, in English or Chinese.
func (c *cleaner) isProse(text string) bool {
	if heading := strings.TrimLeft(text, "#"); heading != text {
		return c.language == Scala && (startsWith(heading, " ") || startsWith(text, "##")) && !contains(heading, "=", "(")
	}
	if isRule(text) || startsWith(text, "== ", "=== ", "[source,") {
		return true
	}
	// The label and the button above a listing are often copied with it.
	if label := strings.ToLower(text); !c.defined[text] && (label == "copy code" || among(label, "copy 复制 复制代码 scala python")) {
		return true
	}
	if startsWith(text, "- ", "* ", "> ", "**") {
		text = strings.Trim(text, "-*> ")
	}
	text = withoutInlineCode(text)
	if number := headingNumber.FindString(text); number != "" {
		text = text[len(number):]
	}
	first, rest := cutName(text)
	if first == "" || c.defined[first] || contains(text, "=", "{", "<-") || startsWith(rest, "(", "[", "（") || isChained(rest) {
		return false
	}
	// `For x in xs:` is a slip, and `For example, take this file.` is a sentence.
	if among(first, keywords) || among(strings.ToLower(first), keywords) && commonWords(text) == 0 && !endsWith(text, "?") {
		return false
	}
	return isHeading(text) || isEnglish(text) || isChinese(bare(text, c.language))
}

var (
	headingNumber = regexp.MustCompile(`^(\d+(\.\d+)*[.)]? +|(\d+(\.\d+)*|[一二三四五六七八九十]+)[、．）]|\d+\.\B|[(（](\d+|[一二三四五六七八九十]+)[)）] *)`)
	// Plain words after one with a capital, with at most a remark in brackets at the end.
	englishHeading = regexp.MustCompile(`^[A-Z][\pL\d'’-]*([,:]? +([\pL\d'’/-]+(\(\))?|\d+(\.\d+)+|[&–—]))*( \([\pL\d ,]+\))?$`)
	chineseHeading = regexp.MustCompile(`^[\pL\d、 ]*\p{Han}[\pL\d、 ]*$`)
)

// isHeading reports whether a line whose first word the program does not define is only a few words.
func isHeading(text string) bool {
	const objects = "None True False Nil Console Thread Random Math System Seq List Array" // as in `Thread sleep 100`
	first, _ := cutName(text)
	return !among(first, objects) && (englishHeading.MatchString(text) || chineseHeading.MatchString(text))
}

// withoutInlineCode drops what stands in backticks.
func withoutInlineCode(text string) string {
	var kept strings.Builder
	for i, part := range strings.Split(text, "`") {
		if i%2 == 0 {
			kept.WriteString(part)
		}
	}
	return kept.String()
}

func isEnglish(text string) bool {
	// Only the words before any string or comment count: code may hold a sentence in those.
	if i := strings.IndexAny(text, `"“#`); i >= 0 {
		text = text[:i]
	}
	text, _, _ = strings.Cut(text, "//")
	text, _, _ = strings.Cut(text, " '")
	first, _ := utf8.DecodeRuneInString(text)
	words, common := len(strings.Fields(text)), commonWords(text)
	if !unicode.IsUpper(first) {
		return words >= 4 && common >= 2
	}
	return words >= 3 && common > 0 || endsWith(text, ":", "?", "!") && !contains(text, "(", "[") ||
		words >= 2 && endsWith(text, ".") && !contains(text, "(", "[")
}

// commonWords counts the words that are frequent in English and rare as names or keywords.
func commonWords(text string) (n int) {
	const common = "the this that these it its we you your my our here there then now next first why how what which when " +
		"are was be does can will should have has of on but so an us let example following thanks please"
	for word := range strings.FieldsSeq(text) {
		if word = strings.TrimRight(word, ",.:?!"); word == "I" || among(strings.ToLower(word), common) || endsWith(word, "'s", "'t", "’s", "’t") {
			n++
		}
	}
	return n
}

func isChinese(code string) bool {
	han := 0
	for _, r := range code {
		han += count(unicode.Is(unicode.Han, r))
	}
	return han >= 2 && endsWith(code, "。", "：", ":", "？", "?", "！", "!") || han >= 5 && !contains(code, "(", "（", ".")
}

// definedNames returns the names that stand before a = or after a word that defines.
func definedNames(lines []line) map[string]bool {
	defined := map[string]bool{}
	for _, l := range lines {
		text, _ := cutPrompt(l.text)
		name, rest := cutName(trimLeft(text))
		if among(name, "val var def object class") {
			name, _ = cutName(trimLeft(rest))
		} else if !startsWith(trimLeft(rest), "=") {
			continue
		}
		defined[name] = true
	}
	return defined
}
