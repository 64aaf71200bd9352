package parser

import (
	"strings"

	"github.com/stagewalk/stagewalk/core/sql/types"
	"github.com/stagewalk/stagewalk/core/vocab"
)

func (p *parser) create(replace bool) Command {
	global := p.accept("global")
	temporary := p.acceptAny("temporary", "temp") != ""
	p.accept("external")
	object := p.acceptAny("table", "view")
	if object == "" {
		return p.otherObject("create")
	}
	table := CreateTable{Replace: replace, Temporary: temporary, IfNotExists: p.accept("if", "not", "exists")}
	first := p.next
	table.Name, table.Options = p.dottedName(), map[string]string{}
	if p.is("like") {
		return p.other("create table like", false)
	}
	var columns []string
	if p.is("(") && !p.atSubquery() {
		columns = p.columnDefinitions(&table.Schema)
	}
	table.Schema = append(table.Schema, p.storage(&table.Storage)...)
	if object == "view" && table.Format == "" {
		p.expect("as")
		return CreateView{table.Name, p.renamed(first, p.query(), columns), replace, table.IfNotExists, temporary, global}
	}
	if p.accept("as") || p.atQuery() {
		table.Query = p.query()
	}
	return table
}

// columnDefinitions returns the names in brackets, and adds those that have a type to a schema.
func (p *parser) columnDefinitions(schema *types.Schema) []string {
	return list(p, func() (name string) {
		if after := p.peek(1).key; after == "," || after == ")" || after == "comment" || after == "(" || p.is("primary", "key") || p.is("constraint") {
			name = p.name()
		} else {
			*schema = append(*schema, p.field())
			name = (*schema)[len(*schema)-1].Name
		}
		// Defaults, comments and constraints make no difference to a plan.
		for !p.isAny(",", ")") && p.next < len(p.tokens)-1 {
			p.next = max(p.next, p.peek(0).closer) + 1
		}
		return name
	})
}

// storage reads the clauses that say how a table is kept. It returns the columns that PARTITIONED BY adds.
func (p *parser) storage(s *Storage) (added types.Schema) {
	for {
		switch {
		case p.accept("using"), p.accept("stored", "as"):
			s.Format = strings.ToLower(strings.Join(p.dottedName(), "."))
		case p.accept("options"):
			p.options(s.Options)
		case p.accept("tblproperties"), p.accept("with", "serdeproperties"):
			p.options(map[string]string{})
		case p.accept("location"):
			s.Options["path"] = p.quotedText()
		case p.accept("partitioned", "by"):
			s.PartitionBy = p.columnDefinitions(&added)
		case p.accept("clustered", "by"):
			if s.BucketBy = list(p, p.name); p.accept("sorted", "by") {
				list(p, p.order)
			}
			p.expect("into")
			s.Buckets = p.integer()
			p.expect("buckets")
		case p.accept("cluster", "by"):
			list(p, p.name)
		case p.accept("fields", "terminated", "by"):
			s.Options["sep"] = p.quotedText()
		case p.accept("comment"), p.accept("lines", "terminated", "by"), p.accept("row", "format", "serde"):
			p.quotedText()
		case !p.accept("row", "format", "delimited"):
			return added
		}
	}
}

func (p *parser) options(into map[string]string) map[string]string {
	list(p, func() (key string) {
		if p.atName() {
			key = strings.Join(p.dottedName(), ".")
		} else {
			key = p.quotedText()
		}
		p.accept("=")
		into[strings.ToLower(key)] = p.optionValue()
		return key
	})
	return into
}

func (p *parser) optionValue() string {
	if p.peek(1).kind == quotedText {
		p.accept("date")
	}
	if kind := p.peek(0).kind; kind != quotedText && kind != number && kind != word {
		p.unexpected(vocab.Say("sql.a-string"))
	}
	return p.take().text
}
