package pylib

import (
	"path"
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/stdlib"
)

// Paths are only names here: nothing in this file looks at a disk.

// splitPath is os.path.split.
func splitPath(name string) (folder, file string) {
	folder, file = path.Split(name)
	if trimmed := strings.TrimRight(folder, "/"); trimmed != "" {
		folder = trimmed
	}
	return folder, file
}

// splitExtension is os.path.splitext, for which the dots that start a name are no extension.
func splitExtension(name string) (root, extension string) {
	_, file := path.Split(name)
	extension = path.Ext(strings.TrimLeft(file, "."))
	return strings.TrimSuffix(name, extension), extension
}

func (s site) joinPaths(parts ...Value) Value {
	return s.derive(func(in []Value) Value {
		joined := ""
		for _, part := range in {
			name, ok := nameOf(part)
			if !ok || !s.affords(int64(len(joined)+len(name))) {
				return nil
			} else if strings.HasPrefix(name, "/") || joined == "" {
				joined = name
			} else {
				joined += either(strings.HasSuffix(joined, "/"), "", "/") + name
			}
		}
		return Str(joined)
	}, parts...)
}

func nameOf(v Value) (string, bool) {
	if p, ok := v.(posixPath); ok {
		return string(p), true
	}
	text, ok := v.(Str)
	return string(text), ok
}

func ofPath(run func(name string) Value) *function {
	return pure("p", func(c *call) Value {
		if name, ok := nameOf(c.args[0]); ok {
			c.spendOn(name)
			return run(name)
		}
		return nil
	})
}

// settingOrDefault is an unknown setting whose default is given after its name.
var settingOrDefault = plain("key default? *rest **", func(c *call) Value { return stdlib.OrElse(c.self, c.args[1]) })

var osModule = table{
	"getenv": settingOrDefault, "environ.get": settingOrDefault,
	"path.join":     plain("a *rest", func(c *call) Value { return c.joinPaths(slices.Concat(c.args, c.rest)...) }),
	"path.abspath":  plain("path", func(c *call) Value { return stdlib.OrElse(nil, c.args[0]) }),
	"path.basename": ofPath(func(name string) Value { _, file := splitPath(name); return Str(file) }),
	"path.dirname":  ofPath(func(name string) Value { folder, _ := splitPath(name); return Str(folder) }),
	"path.split":    ofPath(func(name string) Value { folder, file := splitPath(name); return tuple(Str(folder), Str(file)) }),
	"path.splitext": ofPath(func(name string) Value {
		root, extension := splitExtension(name)
		return tuple(Str(root), Str(extension))
	}),
}

// A posixPath is a pathlib.Path.
type posixPath string

func (posixPath) TypeName() string    { return "pathlib.PosixPath" }
func (p posixPath) str(site) Value    { return Str(p) }
func (p posixPath) repr(s site) Value { return Str("PosixPath(" + s.quoted(Str(p)) + ")") }

func (p posixPath) member(l *Dialect, name string) Value {
	folder, file := splitPath(string(p))
	switch stem, suffix := splitExtension(file); name {
	case "name":
		return Str(file)
	case "stem":
		return Str(stem)
	case "suffix":
		return Str(suffix)
	case "parent":
		return site{Dialect: l}.newPath(Str(folder))
	}
	return nil
}

func (posixPath) operate(s site, op string, a, b Value) Value {
	if op != "/" {
		return nil
	}
	return s.newPath(a, b)
}

func (s site) newPath(parts ...Value) Value {
	return s.derive(func(in []Value) Value {
		joined, known := s.joinPaths(in...).(Str)
		if !known {
			return nil
		}
		steps := slices.DeleteFunc(strings.Split(string(joined), "/"), func(step string) bool { return step == "" || step == "." })
		name := either(strings.HasPrefix(string(joined), "/"), "/", "") + strings.Join(steps, "/")
		return posixPath(either(name == "", ".", name))
	}, parts...)
}

var pathlibModule = table{"Path": plain("*rest", func(c *call) Value { return c.newPath(c.rest...) })}
