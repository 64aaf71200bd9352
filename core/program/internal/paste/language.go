package paste

import "strings"

// A Language is one that programs can be written in.
type Language string

const (
	Scala  Language = "scala"
	Python Language = "python"
)

// languageNamed knows the names that fences, magics and kernels use. It returns "" for others.
func languageNamed(name string) Language {
	switch name = strings.ToLower(name); {
	case contains(name, "python", "pyspark"), among(name, "py py3 pycon"):
		return Python
	case contains(name, "scala"), name == "spark":
		return Scala
	}
	return ""
}

// recognise weighs the signs of each language, line by line. It does not parse, so that
// a program keeps its language while it has a mistake. With no sign either way it says Scala.
func recognise(d document) (language Language, sure bool) {
	if d.language != "" {
		return d.language, true
	}
	var x lexer
	balance := 0
	for _, l := range splitLines(d.Text) {
		text := trim(l.text)
		if !x.inText() {
			balance += labelSign(text)
		}
		code := trim(x.feed(strings.TrimLeft(text, "0123456789")))
		balance += scalaSigns(code) - pythonSigns(code)
	}
	if balance < 0 {
		return Python, true
	}
	return Scala, balance > 0
}

// labelSign weighs prompts, fences, magics and comment marks: positive for Scala, negative for Python.
func labelSign(text string) int {
	const strong = 10
	named := Language("")
	if startsWith(text, "```", "~~~", "%") && !isSparkmagic(text) {
		name, _, _ := strings.Cut(strings.TrimLeft(text, "`~% "), " ")
		named = languageNamed(name)
	}
	switch {
	case startsWith(text, "scala>"), named == Scala:
		return strong
	case startsWith(text, ">>>"), named == Python:
		return -strong
	case startsWith(text, "//", "/*"):
		return 1
	case startsWith(text, "#", "In ["):
		return -1
	}
	return 0
}

func scalaSigns(code string) int {
	word, rest := cutName(code)
	return 3*count(
		among(word, "val var object package") && startsWith(rest, " ") && !startsWith(rest, " =", " in "),
		startsWith(code, "import org.", "import scala.", "import java."),
		contains(code, "=>", "=&gt;", "⇒", " <- ", "println", "_ + _", "_+_", "(_."),
	) + count(
		endsWith(code, ") {", "){"),
		contains(code, "Seq(", "Array(", "List(", "= new ", "(1 to ", "(0 until "),
	)
}

func pythonSigns(code string) int {
	word, rest := cutName(code)
	return 3*count(
		contains(code, "lambda ", "lambda:", "lambda(") && contains(code, ":") && !contains(code, "=>", "val "),
		word == "from" && contains(rest, " import "), word == "import" && contains(rest, "pyspark", " as "),
		among(word, "def for if elif while with try class") && endsWith(code, ":"),
	) + count(
		isAssignment(code),
		word == "print",
		contains(code, "([", "(range(", "True", "False", "('  "),
		endsWith(code, `\`),
	)
}

func count(signs ...bool) (n int) {
	for _, sign := range signs {
		if sign {
			n++
		}
	}
	return n
}
