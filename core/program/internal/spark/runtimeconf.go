package spark

import (
	"maps"
	"slices"
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/rdd"
	"github.com/stagewalk/stagewalk/core/settings"
	"github.com/stagewalk/stagewalk/core/sql"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A runtimeConf is spark.conf, which can change the settings of queries, and only read the context's.
type runtimeConf struct{ host *Host }

func (runtimeConf) TypeName() string { return "RuntimeConfig" }

func isForQueries(key string) bool { return strings.HasPrefix(key, "spark.sql.") }

func (r runtimeConf) Member(c *value.Call) value.Value {
	h := r.host
	switch own := h.running().conf; c.Name {
	case "set":
		return value.Method(r.set)
	case "unset":
		return value.Method(func(c *value.Call) value.Value {
			own.remove(c)
			h.inSession(c, func(s *sql.Session) { s.Unset(keyOf(c)) })
			return value.None{}
		})
	case "get":
		return value.Method(func(c *value.Call) (setting value.Value) {
			h.inSession(c, func(s *sql.Session) {
				_, written := own.settings[keyOf(c)]
				if text, known := s.Setting(keyOf(c)); known && (written || len(c.Args) == 1) {
					setting = value.Str(text)
				} else {
					setting = own.get(c)
				}
			})
			return setting
		})
	default:
		return own.Member(c)
	}
}

func (r runtimeConf) set(c *value.Call) value.Value {
	h, key, given := r.host, keyOf(c), &conf{}
	if _, fixed := settings.Find(key); fixed && key != settings.Master && !isForQueries(key) {
		h.throw(c.Span, "AnalysisException", "AnalysisException", vocab.Say("settings.fixedAtStart", vocab.Code(key)))
	}
	given.setFrom(c)
	h.context.conf.merge(given)
	h.setForQueries(c, given)
	return value.None{}
}

// setForQueries passes on the settings that a running session can change. One that is not known is assumed, if the planner reads it.
func (h *Host) setForQueries(c *value.Call, given *conf) {
	for _, key := range slices.Sorted(maps.Keys(given.settings)) {
		setting, modelled := settings.Find(key)
		if !isForQueries(key) || !modelled && value.IsUnknown(given.settings[key].Value) {
			continue
		}
		text := given.text(c, key, setting.Default)
		if _, isFlag := given.settings[key].Value.(value.Bool); isFlag {
			text = strings.ToLower(text)
		}
		h.inSession(c, func(s *sql.Session) { s.Set(key, text) })
	}
}

func (h *Host) inSession(c *value.Call, use func(*sql.Session)) {
	h.do(&rdd.Call{Operator: c.Name, Span: c.Span}, func() { use(queries{h, h.disk}.Session()) })
}
