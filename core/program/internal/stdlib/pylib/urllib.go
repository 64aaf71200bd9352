package pylib

import (
	"net/url"
	"regexp"
	"strings"
	"unicode/utf8"

	"github.com/stagewalk/stagewalk/core/program/internal/value"
)

var urllibModule = table{
	"parse.urlparse": pure("url:s", splitURL), "parse.urlsplit": pure("url:s", splitURL),

	"parse.unquote":      pure("string:s", func(c *call) Value { return unquoted(c.text(0), url.PathUnescape) }),
	"parse.unquote_plus": pure("string:s", func(c *call) Value { return unquoted(c.text(0), url.QueryUnescape) }),
	"parse.quote_plus":   pure("string:s", func(c *call) Value { return Str(url.QueryEscape(c.text(0))) }),
	"parse.quote": pure("string:s", func(c *call) Value {
		return Str(strings.NewReplacer("+", "%20", "%2F", "/").Replace(url.QueryEscape(c.text(0))))
	}),

	"parse.parse_qsl": pure("qs:s keep_blank_values:i?", queryPairs),
	"parse.parse_qs": pure("qs:s keep_blank_values:i?", func(c *call) Value {
		pairs, known := queryPairs(c).(*Seq)
		if !known {
			return nil
		}
		dict := c.NewMap()
		for _, pair := range pairs.Items {
			name, v := pair.(*Seq).Items[0], pair.(*Seq).Items[1]
			if c.contains(dict, name) == Bool(false) {
				c.Put(dict, name, c.Make(value.List, nil))
			}
			c.Add(c.Index(c.at, dict, name).(*Seq), v)
		}
		return dict
	}),
}

// unquoted is nil for a broken escape, which Python would mend.
func unquoted(text string, unescape func(string) (string, error)) Value {
	plain, err := unescape(text)
	if err != nil || !utf8.ValidString(plain) {
		return nil
	}
	return Str(plain)
}

func queryPairs(c *call) Value {
	var pairs []Value
	for field := range strings.SplitSeq(c.text(0), "&") {
		if name, text, _ := strings.Cut(field, "="); text != "" || field != "" && c.integer(1) != 0 {
			key, v := unquoted(name, url.QueryUnescape), unquoted(text, url.QueryUnescape)
			if key == nil || v == nil {
				return nil
			}
			pairs = append(pairs, tuple(key, v))
		}
	}
	return c.Make(value.List, pairs)
}

var urlParts = regexp.MustCompile(`^(?:([a-zA-Z][a-zA-Z0-9+.-]*):)?(?://([^/?#]*))?([^?#]*)(?:\?([^#]*))?(?:#(.*))?$`)

func splitURL(c *call) Value {
	found := urlParts.FindStringSubmatch(c.text(0))
	if found == nil || strings.ContainsAny(c.text(0), "[]\t\r\n;") || strings.HasPrefix(c.text(0), " ") {
		return nil
	}
	return &parsedURL{strings.ToLower(found[1]), found[2], found[3], found[4], found[5]}
}

// A parsedURL is followed as far as its attributes go.
type parsedURL struct{ scheme, netloc, path, query, fragment string }

func (*parsedURL) TypeName() string { return "urllib.parse.ParseResult" }
func (*parsedURL) repr(site) Value  { return &Unknown{} }

func (u *parsedURL) member(_ *Dialect, name string) Value {
	host, _, _ := strings.Cut(u.netloc[strings.LastIndex(u.netloc, "@")+1:], ":")
	parts := map[string]Value{
		"scheme": Str(u.scheme), "netloc": Str(u.netloc), "path": Str(u.path), "query": Str(u.query), "fragment": Str(u.fragment),
		"hostname": None{},
	}
	if host != "" {
		parts["hostname"] = Str(strings.ToLower(host))
	}
	return parts[name]
}
