package timepattern

import (
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

// A Reading is how far a text has been read by a pattern.
type Reading struct {
	pattern Pattern
	Rest    string
	Fields  Fields
	Seen    string // the letters
	Offset  time.Duration
	// Unsure is set where the pattern or the text has something that is not modelled.
	Unsure bool
}

// Read goes through a text, and reports whether all of the pattern was found.
func (p Pattern) Read(text string) (r *Reading, whole bool) {
	r = &Reading{pattern: p, Rest: text, Fields: Fields{1970, 1, 1}}
	return r, r.takeAll(p.tokens)
}

func (r *Reading) takeAll(tokens []token) bool {
	for i := 0; i < len(tokens); i++ {
		if tokens[i].letter == '[' {
			section, before := tokens[i+1:], *r
			if end := slices.Index(section, token{letter: ']'}); end >= 0 {
				section = section[:end]
			}
			if i += len(section) + 1; !r.takeAll(section) && !r.Unsure {
				*r = before
			}
		} else if !r.take(tokens[i], i+1 < len(tokens) && tokens[i+1].isNumber()) {
			return false
		}
	}
	return !r.Unsure
}

var (
	optionalSeconds = regexp.MustCompile(`^:(\d\d)(?:\.(\d{1,9}))?`)
	zoneOffset      = regexp.MustCompile(`^(?:Z|([+-]\d\d):?(\d\d))`)
)

// take reads a token, and reports whether the text fits it. A number that another follows has a fixed width.
func (r *Reading) take(t token, fixed bool) bool {
	simple := r.pattern.style == Simple
	switch r.Seen += string(t.letter); {
	case t.letter == 0:
		return r.skip(t.literal)
	case t.letter == '~':
		if found := optionalSeconds.FindStringSubmatch(r.Rest); found != nil {
			r.Fields[5], r.Fields[6] = digitsValue(found[1]), digitsValue((found[2] + "000000000")[:9])
			r.skip(found[0])
		}
		return true
	case t.letter == 'X' || t.letter == 'Z':
		found := zoneOffset.FindStringSubmatch(r.Rest)
		if found == nil {
			r.Unsure = r.Rest != ""
			return false
		}
		r.Offset, _ = time.ParseDuration(found[1] + "h" + found[2] + "m") // which is zero for Z
		return r.skip(found[0])
	case t.letter == 'M' && t.count >= 3:
		for month := time.January; month <= time.December; month++ {
			if name := month.String(); (t.count > 3 || simple) && r.skip(name) || (t.count == 3 || simple) && r.skip(name[:3]) {
				r.Fields[1] = int(month)
				return true
			}
		}
		r.Unsure = simple // which ignores case
		return false
	case t.letter == 'a':
		r.Fields[3] %= 12
		afternoon := r.skip("PM")
		if afternoon {
			r.Fields[3] += 12
		}
		r.Unsure = !afternoon && !r.skip("AM") || !strings.Contains(r.Seen, "h")
		return !r.Unsure
	case t.isNumber() && (t.letter != 'y' || t.count != 2 || r.pattern.style == Spark):
		return r.takeNumber(t, fixed)
	}
	r.Unsure = true
	return false
}

func (r *Reading) takeNumber(t token, fixed bool) bool {
	width, style := len(r.Rest)-len(strings.TrimLeft(r.Rest, "0123456789")), r.pattern.style
	if t.letter == 'S' && style == Spark {
		width = min(width, t.count)
	} else if fixed || style != Simple && t.count > 1 {
		if r.Unsure = width < t.count && style == Simple || width > t.count && t.letter == 'y' && !fixed && style != Spark; width < t.count || r.Unsure {
			return false
		}
		width = t.count
	}
	if width == 0 || width > 9 {
		r.Unsure = style != Spark && (width > 9 || strings.IndexAny(r.Rest, " \t+-") == 0)
		return false
	}
	digits := r.Rest[:width]
	switch r.Rest = r.Rest[width:]; {
	case t.letter == 'y' && t.count == 2:
		r.Fields[0] = 2000 + digitsValue(digits)
	case t.letter == 'S' && style == Simple:
		r.Fields[6] = digitsValue(digits) * 1e6
	case t.letter == 'S':
		r.Fields[6] = digitsValue((digits + "000000000")[:9])
	case t.letter == 'h':
		r.Fields[3] = digitsValue(digits)
		r.Unsure = r.Fields[3] < 1 || r.Fields[3] > 12 || !strings.Contains(r.pattern.Letters(), "a")
	default:
		r.Fields[strings.IndexByte(fieldLetters, t.letter)] = digitsValue(digits)
	}
	return !r.Unsure
}

func (r *Reading) skip(text string) (found bool) {
	start := r.Rest[:min(len(text), len(r.Rest))]
	if found = start == text || r.pattern.style == Spark && strings.EqualFold(start, text); found {
		r.Rest = r.Rest[len(start):]
	}
	return found
}

func digitsValue(digits string) int {
	n, _ := strconv.Atoi(digits)
	return n
}
