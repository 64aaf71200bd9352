package parser

import (
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/stagewalk/stagewalk/core/vocab"
)

type tokenKind int

const (
	end tokenKind = iota
	word
	quotedName
	quotedText
	number
	symbol
	// A bad token is where the text could not be read on. Nothing matches it, so what comes before it is parsed first.
	bad
)

type token struct {
	kind   tokenKind
	source string // as it is written
	offset int    // in the SQL
	text   string // without quotes and escapes
	key    string // a word in lower case, or a symbol
	at     vocab.Span
	closer int // of an opening bracket, the index of its closing one
	fault  *Error
}

// scan cuts SQL into tokens, the last of which is the end or bad.
func scan(sql string) []token {
	var tokens []token
	var brackets []int
	inHint := false
	for offset := 0; ; {
		rest := strings.TrimLeftFunc(sql[offset:], isSpace)
		offset = len(sql) - len(rest)
		var t token
		switch {
		case len(tokens) == maxTokens:
			t = badToken("", "", vocab.Say("sql.too-long", vocab.Number(maxTokens)))
		case strings.HasPrefix(rest, "--"):
			line, _, _ := strings.Cut(rest, "\n")
			offset += len(line)
			continue
		case strings.HasPrefix(rest, "/*+") && len(tokens) > 0 && (tokens[len(tokens)-1].key == "select" || tokens[len(tokens)-1].key == "*/"):
			t, inHint = token{kind: symbol, source: "/*+", key: "/*+"}, true
		case inHint && strings.HasPrefix(rest, "*/"):
			t, inHint = token{kind: symbol, source: "*/", key: "*/"}, false
		case strings.HasPrefix(rest, "/*"):
			if length := commentLength(rest); length > 0 {
				offset += length
				continue
			}
			t = badToken("/*", "UNCLOSED_BRACKETED_COMMENT", vocab.Say("syntax.unclosed", vocab.Code("/*"), vocab.Code("*/")))
		case rest != "":
			t = scanToken(rest, offset > 0 && (isWordStart(rune(sql[offset-1])) || sql[offset-1] == '`'))
		}
		if t.key == "(" {
			if brackets = append(brackets, len(tokens)); len(brackets) > maxNesting {
				t = badToken("(", "", vocab.Say("syntax.too-deep", vocab.Number(maxNesting)))
			}
		} else if last := len(brackets) - 1; t.key == ")" && last >= 0 {
			tokens[brackets[last]].closer, brackets = len(tokens), brackets[:last]
		}
		t.offset = offset
		offset += len(t.source)
		if tokens = append(tokens, t); t.kind == end || t.kind == bad {
			return tokens
		}
	}
}

func badToken(source, class string, message vocab.Message) token {
	return token{kind: bad, source: source, fault: &Error{Class: class, Message: message}}
}

func isSpace(r rune) bool     { return unicode.IsSpace(r) || r == '\uFEFF' }
func isDigit(r rune) bool     { return '0' <= r && r <= '9' }
func isWordStart(r rune) bool { return r == '_' || unicode.IsLetter(r) }

// commentLength is 0 if the comment never ends. Comments nest.
func commentLength(text string) int {
	for i, depth := 0, 0; i+1 < len(text); i++ {
		switch text[i : i+2] {
		case "/*":
			depth, i = depth+1, i+1
		case "*/":
			if depth, i = depth-1, i+1; depth == 0 {
				return i + 1
			}
		}
	}
	return 0
}

func scanToken(text string, afterWord bool) token {
	switch {
	case text[0] == '\'' || text[0] == '"' || text[0] == '`':
		return scanQuoted(text, 0)
	case len(text) > 1 && text[0]|0x20 == 'r' && (text[1] == '\'' || text[1] == '"'):
		return scanQuoted(text, 1)
	}
	asWord, asNumber := wordLength(text), numberLength(text)
	switch {
	case asNumber > 0 && asNumber >= asWord && !afterWord:
		return token{kind: number, source: text[:asNumber], text: text[:asNumber]}
	case asWord > 0:
		return token{kind: word, source: text[:asWord], text: text[:asWord], key: strings.ToLower(text[:asWord])}
	}
	for _, s := range []string{"<=>", "<=", ">=", "<>", "!=", "==", "||", "::", "->", "=>", "<<", "|>"} {
		if strings.HasPrefix(text, s) {
			return token{kind: symbol, source: s, key: s}
		}
	}
	_, size := utf8.DecodeRuneInString(text)
	return token{kind: symbol, source: text[:size], key: text[:size]}
}

// A word may start with a digit, and may hold a variable such as ${db}, which is left as it stands.
func wordLength(text string) (length int) {
	for length < len(text) {
		r, size := utf8.DecodeRuneInString(text[length:])
		if strings.HasPrefix(text[length:], "${") {
			size = strings.IndexByte(text[length:min(length+100, len(text))], '}') + 1
		} else if !isWordStart(r) && !isDigit(r) {
			size = 0
		}
		if size == 0 {
			break
		}
		length += size
	}
	return length
}

func numberLength(text string) int {
	digits := func(text string) string { return strings.TrimLeftFunc(text, isDigit) }
	rest := digits(text)
	if strings.HasPrefix(rest, ".") {
		rest = digits(rest[1:])
	}
	if read := text[:len(text)-len(rest)]; read == "" || read == "." {
		return 0
	}
	if len(rest) > 1 && rest[0]|0x20 == 'e' {
		exponent := rest[1:]
		if exponent[0] == '+' || exponent[0] == '-' {
			exponent = exponent[1:]
		}
		if after := digits(exponent); after != exponent {
			rest = after
		}
	}
	switch suffix := rest[:wordLength(rest)]; strings.ToLower(suffix) {
	case "l", "s", "y", "d", "f", "bd":
		rest = rest[len(suffix):]
	}
	return len(text) - len(rest)
}

// scanQuoted reads a string or a name in backticks. A raw string has a prefix of one letter.
func scanQuoted(text string, prefix int) token {
	quote, kind := text[prefix], quotedText
	if quote == '`' {
		kind = quotedName
	}
	var content strings.Builder
	for i := prefix + 1; i < len(text); i++ {
		switch {
		case text[i] == quote && prefix == 0 && i+1 < len(text) && text[i+1] == quote:
			content.WriteByte(quote)
			i++
		case text[i] == quote:
			return token{kind: kind, source: text[:i+1], text: content.String()}
		case text[i] == '\\' && prefix == 0 && kind == quotedText && i+1 < len(text):
			meant, length := unescape(text[i+1:])
			content.WriteString(meant)
			i += length
		default:
			content.WriteByte(text[i])
		}
	}
	return badToken(text[:prefix+1], syntaxError, vocab.Say("syntax.unclosed-string", vocab.Code(text[prefix:prefix+1])))
}

// unescape reads what follows a backslash. The wildcards of LIKE keep theirs, and any other character loses it.
func unescape(text string) (meant string, length int) {
	for _, code := range []struct {
		prefix       string
		digits, base int
	}{{"u", 4, 16}, {"U", 8, 16}, {"0", 2, 8}, {"1", 2, 8}} {
		if length := 1 + code.digits; strings.HasPrefix(text, code.prefix) && len(text) >= length {
			if r, err := strconv.ParseUint(strings.TrimLeft(text[:1], "uU")+text[1:length], code.base, 31); err == nil {
				return string(rune(r)), length
			}
		}
	}
	if i := strings.IndexByte("0bnrtZ%_", text[0]); i >= 0 {
		return []string{"\x00", "\b", "\n", "\r", "\t", "\x1a", `\%`, `\_`}[i], 1
	}
	return text[:1], 1
}
