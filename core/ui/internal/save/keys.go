package save

import (
	"encoding/json"
	"reflect"
	"strings"

	"github.com/stagewalk/stagewalk/core/vocab"
)

// checkKeys finds the first key of a JSON text that a T has no place for, and that decoding would drop.
// The text must decode into a T. The decoder can refuse such a key too, but does not say where it is.
func checkKeys[T any](text string) *Problem {
	return keyChecker{text, json.NewDecoder(strings.NewReader(text))}.value(reflect.TypeFor[T]())
}

type keyChecker struct {
	text   string
	tokens *json.Decoder
}

func (c keyChecker) value(t reflect.Type) *Problem {
	if t.Kind() == reflect.Pointer {
		t = t.Elem()
	}
	if reflect.PointerTo(t).Implements(reflect.TypeFor[json.Unmarshaler]()) {
		_ = c.tokens.Decode(new(json.RawMessage)) // it has checked its own keys
		return nil
	}
	opening, _ := c.tokens.Token() // the text is valid
	if _, nests := opening.(json.Delim); !nests {
		return nil
	}
	for c.tokens.More() {
		member, found := c.member(t)
		if found == nil {
			found = c.value(member)
		}
		if found != nil {
			return found
		}
	}
	_, _ = c.tokens.Token() // the closing bracket
	return nil
}

// member reads the key of a container's next member, if it has one, and returns the member's type.
func (c keyChecker) member(container reflect.Type) (reflect.Type, *Problem) {
	if container.Kind() == reflect.Slice {
		return container.Elem(), nil
	}
	token, _ := c.tokens.Token()
	if container.Kind() != reflect.Struct {
		return container.Elem(), nil
	}
	key, _ := token.(string)
	var known []string
	for _, field := range reflect.VisibleFields(container) {
		if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); name == "" {
			continue
		} else if known = append(known, name); strings.EqualFold(name, key) {
			return field.Type, nil
		}
	}
	line := strings.Count(c.text[:c.tokens.InputOffset()], "\n") + 1
	return nil, problem("save.unknownKey", vocab.Number(line), vocab.Code(key), vocab.Code(strings.Join(known, ", ")))
}
