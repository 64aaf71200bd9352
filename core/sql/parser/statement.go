package parser

import (
	"strings"

	"github.com/stagewalk/stagewalk/core/sql/logical"
	"github.com/stagewalk/stagewalk/core/vocab"
)

func (p *parser) statement() Statement {
	first, command := p.here(), nested(p, p.command)
	return Statement{command, p.since(first)}
}

func (p *parser) atQuery() bool { return p.isAny("select", "with", "from", "values", "table", "(") }

func (p *parser) command() Command {
	if p.atQuery() || p.is("insert") {
		under := p.with()
		if p.accept("insert") {
			return p.insert(under)
		}
		if p.is("merge") {
			p.next++
			return p.other("MERGE", false)
		}
		return Query{p.queryAfter(under)}
	}
	verb := p.acceptAny("create", "replace", "drop", "cache", "uncache", "clear", "set", "reset", "use", "explain", "describe", "desc", "show",
		"refresh", "comment", "grant", "revoke", "add", "msck", "repair",
		"alter", "analyze", "merge", "update", "delete", "truncate", "load", "optimize", "vacuum", "declare", "begin", "call", "execute")
	switch verb {
	case "":
		p.unexpected(vocab.Say("syntax.a-statement"))
	case "create", "replace":
		return p.create(verb == "replace" || p.accept("or", "replace"))
	case "drop":
		return p.drop()
	case "cache":
		return p.cache()
	case "uncache":
		p.expect("table")
		return Uncache{IfExists: p.accept("if", "exists"), Name: p.dottedName()}
	case "clear":
		p.expect("cache")
		return Uncache{}
	case "set":
		return p.set()
	case "reset":
		return Reset{p.rest()}
	case "use":
		if p.peek(1).kind == word || p.peek(1).kind == quotedName {
			p.acceptAny("database", "schema", "namespace", "catalog")
		}
		return Use{p.dottedName()}
	case "explain":
		return Explain{p.acceptAny("extended", "formatted", "cost", "codegen"), p.statement()}
	case "describe", "desc":
		return p.describe()
	case "show":
		return p.show()
	case "refresh", "comment", "grant", "revoke", "add", "msck", "repair":
		return p.other(verb, true)
	}
	return p.other(verb, false)
}

// rest passes over the rest of a statement, and returns it as it is written.
func (p *parser) rest() string {
	start, stop := p.peek(0).offset, p.peek(0).offset
	for !p.atEnd() && !p.is(";") && p.peek(0).kind != bad {
		t := p.take()
		stop = t.offset + len(t.source)
	}
	return p.text.SQL[start:stop]
}

func (p *parser) other(verb string, quiet bool) Command {
	p.rest()
	return Other{strings.ToUpper(verb), quiet}
}

// otherObject reads the rest of a CREATE or a DROP of what is neither a table nor a view.
func (p *parser) otherObject(verb string) Command {
	object := p.acceptAny("database", "schema", "namespace", "catalog", "function", "index", "variable", "widget", "volume")
	if object == "" {
		p.unexpected(vocab.Say("syntax.either", vocab.Code("TABLE"), vocab.Code("VIEW")))
	}
	return p.other(verb+" "+object, object != "function" && object != "variable")
}

func (p *parser) drop() Command {
	object := p.acceptAny("table", "view")
	if object == "" {
		p.accept("temporary")
		return p.otherObject("drop")
	}
	drop := Drop{View: object == "view", IfExists: p.accept("if", "exists"), Name: p.dottedName()}
	p.accept("purge")
	return drop
}

func (p *parser) cache() Command {
	cache := Cache{Lazy: p.accept("lazy")}
	p.expect("table")
	if cache.Name = p.dottedName(); p.accept("options") {
		cache.Level = p.options(map[string]string{})["storagelevel"]
	}
	if p.accept("as") || p.atQuery() {
		cache.Query = p.query()
	}
	return cache
}

func (p *parser) set() Command {
	switch {
	case p.accept("time", "zone"):
		return Set{"spark.sql.session.timeZone", strings.Trim(p.rest(), `'"`), true}
	case p.isAny("var", "variable") && p.peek(1).kind == word:
		return p.other("set variable", false)
	}
	key, value, assigns := strings.Cut(p.rest(), "=")
	return Set{strings.Trim(key, " \t\r\n`"), strings.Trim(value, " \t\r\n`"), assigns}
}

func (p *parser) describe() Command {
	if p.isAny("database", "schema", "namespace", "function", "history", "detail") && p.peek(1).kind != end && p.peek(1).key != ";" {
		return p.other("describe "+p.take().key, true)
	}
	if p.accept("query") || !p.accept("table") && p.atQuery() {
		return Describe{Plan: p.query()}
	}
	extended := p.acceptAny("extended", "formatted") != ""
	table := p.table()
	return Describe{table, p.rest() != "" || extended}
}

func (p *parser) show() Command {
	show := Show{What: strings.ToLower(p.name())}
	if p.acceptAny("in", "from") != "" {
		show.Of = p.dottedName()
	}
	if p.rest() != "" {
		return Other{"SHOW " + strings.ToUpper(show.What), true}
	}
	return show
}

func (p *parser) insert(under func(*logical.Plan) *logical.Plan) Command {
	insert := Insert{Overwrite: p.accept("overwrite"), Static: map[string]string{}, Storage: Storage{Options: map[string]string{}}}
	if !insert.Overwrite {
		p.expect("into")
	}
	if p.accept("directory") || p.accept("local", "directory") {
		if p.peek(0).kind == quotedText {
			insert.Options["path"] = p.quotedText()
		}
		p.storage(&insert.Storage)
	} else {
		p.accept("table")
		insert.Table = p.dottedName()
	}
	if p.accept("partition") {
		insert.PartitionBy = list(p, func() string {
			name := p.name()
			if p.accept("=") {
				insert.Static[name] = p.optionValue()
			}
			return name
		})
	}
	p.accept("if", "not", "exists")
	if p.is("by", "name") || p.is("replace", "where") {
		return p.other("insert "+p.peek(0).key+" "+p.peek(1).key, false)
	}
	if p.is("(") && !p.atSubquery() {
		insert.Columns = list(p, p.name)
	}
	insert.Query = under(p.query())
	return insert
}
