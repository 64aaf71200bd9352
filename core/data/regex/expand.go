package regex

import "strings"

// Expand writes one of Java's replacements, in which $1 and ${name} stand for groups and a backslash quotes.
// It stops at a group that the pattern lacks, and returns its number, or -1 where the replacement is malformed. Otherwise it returns 0.
func (re *Regexp) Expand(template, text string, found Match, write func(string)) (missing int) {
	for {
		special := strings.IndexAny(template, `$\`)
		if special < 0 {
			write(template)
			return 0
		}
		write(template[:special])
		mark, rest := template[special], template[special+1:]
		name, after, closed := strings.Cut(rest, "}")
		group := -1
		switch {
		case rest == "":
		case mark == '\\':
			write(rest[:1])
			template = rest[1:]
			continue
		case closed && rest[0] == '{':
			group, template = re.Group(name[1:]), after
		case startsWithDigit(rest):
			group, template = int(rest[0]-'0'), rest[1:]
			for startsWithDigit(template) && group*10+int(template[0]-'0') <= re.Groups() {
				group, template = group*10+int(template[0]-'0'), template[1:]
			}
		}
		if group < 0 || group > re.Groups() {
			return group
		}
		part, _ := found.Text(text, group)
		write(part)
	}
}

func startsWithDigit(text string) bool { return text != "" && text[0] >= '0' && text[0] <= '9' }
