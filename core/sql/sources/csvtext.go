package sources

import "strings"

// A dialect says how CSV is cut into cells. Spark's differs from encoding/csv's: a backslash escapes, and any mark can be changed.
type dialect struct {
	separator, quote, escape string
	trimsLeft, trimsRight    bool
}

// A cell that is empty and not quoted is null.
type cell struct {
	text   string
	quoted bool
}

const blanks = " \t"

// cut reads one record, up to the end of a line outside quotes.
func (d dialect) cut(text string) (cells []cell, rest string) {
	for more := true; more; text, more = strings.CutPrefix(text, d.separator) {
		if d.trimsLeft {
			text = strings.TrimLeft(text, strings.ReplaceAll(blanks, d.separator, ""))
		}
		var next cell
		if d.quote != "" && strings.HasPrefix(text, d.quote) {
			next.quoted = true
			next.text, text = d.unquote(text[len(d.quote):])
		} else if next.text, text = d.plain(text); d.trimsRight {
			next.text = strings.TrimRight(next.text, blanks)
		}
		cells = append(cells, next)
	}
	return cells, strings.TrimPrefix(strings.TrimPrefix(text, "\r"), "\n")
}

func (d dialect) plain(text string) (content, rest string) {
	end := 0
	for end < len(text) && text[end] != '\n' && text[end] != '\r' && !strings.HasPrefix(text[end:], d.separator) {
		end++
	}
	return text[:end], text[end:]
}

// unquote reads what follows an opening quote. If more follows the closing one, the quotes are text, and the next separator ends the cell.
func (d dialect) unquote(text string) (content, rest string) {
	var read strings.Builder
	for rest = text; rest != ""; {
		if after, escaped := strings.CutPrefix(rest, d.escape); escaped && d.escape != "" && (strings.HasPrefix(after, d.quote) || strings.HasPrefix(after, d.escape)) {
			rest = after
		} else if after, closed := strings.CutPrefix(rest, d.quote); closed {
			tail, rest := d.plain(after)
			if strings.Trim(tail, blanks) == "" {
				return read.String(), rest
			}
			return d.quote + read.String() + d.quote + tail, rest
		}
		read.WriteByte(rest[0])
		rest = rest[1:]
	}
	return read.String(), ""
}

// written is a text as it stands in a cell.
func (d dialect) written(text string, alwaysQuoted bool) string {
	if d.quote == "" || !alwaysQuoted && text != "" && !strings.Contains(text, d.separator) && !strings.ContainsAny(text, d.quote+"\r\n") {
		return text
	} else if d.escape != d.quote {
		text = strings.ReplaceAll(text, d.escape, d.escape+d.escape)
	}
	return d.quote + strings.ReplaceAll(text, d.quote, d.escape+d.quote) + d.quote
}
