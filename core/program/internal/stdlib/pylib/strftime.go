package pylib

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/stagewalk/stagewalk/core/data/regex"
)

// This file writes and reads dates by formats such as "%Y-%m-%d", with English names.

// layouts are the directives that Go's formats have too.
var layouts = map[string]string{
	"a": "Mon", "A": "Monday", "b": "Jan", "h": "Jan", "B": "January", "d": "02", "e": "_2", "m": "01", "y": "06", "j": "002",
	"H": "15", "I": "03", "M": "04", "S": "05", "p": "PM", "c": time.ANSIC, "x": "01/02/06", "D": "01/02/06", "X": time.TimeOnly,
	"T": time.TimeOnly, "F": time.DateOnly, "R": "15:04", "%": "%",
}

func (m moment) format(s site, format string) Value {
	p := printer{site: s}
	for {
		before, rest, found := strings.Cut(format, "%")
		if p.write(before); !found {
			return p.result()
		}
		bare := takeOne(&rest, "-") != ""
		text, known := m.directive(s, takeOne(&rest, lowercase+uppercase+"%"))
		if s.spend(1); !known {
			return &Unknown{}
		}
		for bare && len(text) > 1 && (text[0] == '0' || text[0] == ' ') {
			text = text[1:]
		}
		p.write(text)
		format = rest
	}
}

func (m moment) directive(s site, letter string) (text string, known bool) {
	t := m.time()
	if m.class == "time" {
		t = t.AddDate(1900-1970, 0, 0)
	}
	switch isoYear, isoWeek := t.ISOWeek(); letter {
	case "Y":
		return strconv.Itoa(t.Year()), t.Year() >= 1000
	case "G":
		return strconv.Itoa(isoYear), isoYear >= 1000
	case "V":
		return fmt.Sprintf("%02d", isoWeek), true
	case "U":
		return fmt.Sprintf("%02d", (t.YearDay()+6-int(t.Weekday()))/7), true
	case "W":
		return fmt.Sprintf("%02d", (t.YearDay()+6-int(t.Weekday()+6)%7)/7), true
	case "w":
		return strconv.Itoa(int(t.Weekday())), true
	case "u":
		return strconv.Itoa(int(t.Weekday()+6)%7 + 1), true
	case "f":
		return fmt.Sprintf("%06d", m.field("microsecond")), true
	case "s":
		return strconv.FormatInt(t.Unix(), 10), true
	case "z":
		return either(m.aware, m.zone.offset(""), ""), true
	case "Z":
		return either(m.aware, string(m.zone.str(s).(Str)), ""), true
	}
	return t.Format(layouts[letter]), layouts[letter] != ""
}

var (
	monthNames = strings.Fields("January February March April May June July August September October November December")
	dayNames   = strings.Fields("Monday Tuesday Wednesday Thursday Friday Saturday Sunday")
)

func shortened(names []string) (short []string) {
	for _, name := range names {
		short = append(short, name[:3])
	}
	return short
}

const (
	upToTwelve = `1[0-2]|0?[1-9]`
	offsetText = `(?-i:Z)|[-+]\d\d:?[0-5]\d`
)

// readable has what each directive accepts.
var readable = map[string]string{
	"Y": `\d{4}`, "y": `\d\d`, "m": upToTwelve, "d": `3[01]|[12]\d|[0 ]?[1-9]`, "j": `36[0-6]|3[0-5]\d|[12]\d\d|0?[1-9]\d|0{0,2}[1-9]`,
	"H": `2[0-3]|[01]?\d`, "I": upToTwelve, "M": `[0-5]?\d`, "S": `6[01]|[0-5]?\d`, "f": `\d{1,6}`, "p": "am|pm", "z": offsetText, "Z": "utc|gmt",
	"B": strings.Join(monthNames, "|"), "b": strings.Join(shortened(monthNames), "|"),
	"A": strings.Join(dayNames, "|"), "a": strings.Join(shortened(dayNames), "|"),
}

// formatPattern has a group for each directive, named by its letter. It is empty if one is not modelled.
func formatPattern(format string) string {
	var source strings.Builder
	for format != "" {
		switch rest := strings.TrimLeftFunc(format, isSpace); {
		case rest != format:
			source.WriteString(`\s+`)
			format = rest
		case format[0] != '%' || strings.HasPrefix(format, "%%"):
			source.WriteString(regexp.QuoteMeta(format[:1]))
			format = format[len(either(format[0] == '%', "%%", "x")):]
		case len(format) < 2 || readable[format[1:2]] == "":
			return ""
		default:
			source.WriteString("(?P<" + format[1:2] + ">" + readable[format[1:2]] + ")")
			format = format[2:]
		}
	}
	return source.String()
}

func parseMoment(c *call) Value {
	text, source := c.text(0), formatPattern(c.text(1))
	c.spendOn(source)
	compiled, err := c.patterns.Compile(source, regex.Python, regex.IgnoreCase|regex.ASCII, c.Machine.Spend)
	if err != nil || source == "" {
		return nil
	}
	spans := compiled.Find(text, 0, regex.AtStart, c.Machine.Spend)
	if spans == nil {
		return c.raise("ValueError", "time data %s does not match format %s", c.quoted(c.args[0]), c.quoted(c.args[1]))
	} else if spans[1] < len(text) {
		return c.raise("ValueError", "unconverted data remains: %s", text[spans[1]:])
	}
	return c.assemble("datetime", func(letter string) string {
		if group := compiled.Group(letter); group > 0 {
			found, _ := spans.Text(text, group)
			return found
		}
		return ""
	})
}

// assemble makes a moment of the text that was found for each directive.
func (s site) assemble(class string, found func(letter string) string) Value {
	number := func(letter string, fallback int64) int64 {
		if n, err := strconv.ParseInt(strings.TrimSpace(found(letter)), 10, 64); err == nil {
			return n
		}
		return fallback
	}
	fraction, _ := strconv.ParseInt((found("f") + "000000")[:6], 10, 64)
	fields := [7]int64{number("Y", 1900), number("m", 1), number("d", 1), number("H", 0), number("M", 0), number("S", 0), fraction}
	if year := number("y", -1); year >= 0 {
		fields[0] = 1969 + (year+31)%100
	}
	if name := found("b") + found("B"); name != "" {
		fields[1] = 1 + int64(slices.IndexFunc(monthNames, func(month string) bool { return strings.EqualFold(month[:3], name[:3]) }))
	}
	if hour := number("I", -1); hour >= 0 {
		if fields[3] = hour % 12; strings.EqualFold(found("p"), "pm") {
			fields[3] += 12
		}
	}
	m := s.newMoment("datetime", fields)
	if days := number("j", 0); days > 0 {
		m.wall += (days - int64(m.time().YearDay())) * int64(day)
	}
	if offset := strings.ReplaceAll(found("z"), ":", ""); offset != "" {
		n, _ := strconv.Atoi(offset + strings.Repeat("0", max(len("+0000")-len(offset), 0)))
		if m.aware, m.zone = true, zone(duration(n/100)*hour+duration(n%100)*minute); duration(max(m.zone, -m.zone)) >= day {
			return nil
		}
	}
	return m.only(class)
}

var isoMoment = regexp.MustCompile(`^(?P<Y>\d{4})-(?P<m>\d\d)-(?P<d>\d\d)` +
	`(?:.(?P<H>\d\d)(?::(?P<M>\d\d)(?::(?P<S>\d\d)(?:[.,](?P<f>\d+))?)?)?(?P<z>` + offsetText + `|[-+]\d\d)?)?$`)

// otherISO matches the starts of the forms that Python also reads, which are not modelled: with weeks, or with no separators.
var otherISO = regexp.MustCompile(`^\d{4}(?:-?W|\d{4}|-\d\d-\d\d.\d\d)`)

func fromISO(class string) *function {
	return pure("string:s /", func(c *call) Value {
		parts := isoMoment.FindStringSubmatch(c.text(0))
		if c.spend(costOfSeries); parts == nil && otherISO.MatchString(c.text(0)) {
			return nil
		} else if parts == nil || class == "date" && parts[isoMoment.SubexpIndex("H")] != "" {
			return c.raise("ValueError", "Invalid isoformat string: %s", c.quoted(c.args[0]))
		}
		return c.assemble(class, func(letter string) string {
			if group := isoMoment.SubexpIndex(letter); group > 0 {
				return parts[group]
			}
			return ""
		})
	})
}

// names is a list such as calendar.month_name, in which months start from 1.
func names(all []string) Value {
	list := tuple().(*Seq)
	if len(all) == len(monthNames) {
		list.Items = append(list.Items, Str(""))
	}
	for _, name := range all {
		list.Items = append(list.Items, Str(name))
	}
	return list
}

var calendarModule = table{
	"isleap": pure("year:i", func(c *call) Value { return Bool(daysIn(c.integer(0)%400, 2) == 29) }),
}
