package parser

import (
	"strconv"
	"strings"

	"github.com/stagewalk/stagewalk/core/sql/types"
	"github.com/stagewalk/stagewalk/core/vocab"
	"github.com/stagewalk/stagewalk/core/vocab/spelling"
)

func (p *parser) dataType() types.Type {
	if !p.atName() {
		p.unexpected(vocab.Say("syntax.a-type"))
	}
	name := p.take()
	switch name.key {
	case "array", "map", "struct":
		return nested(p, func() types.Type { return p.nestedType(name) })
	case "decimal", "dec", "numeric":
		return p.decimalType()
	case "char", "character", "varchar":
		if !p.is("(") {
			fail(name.at, "DATATYPE_MISSING_SIZE", vocab.Say("sql.type-size", vocab.Code(name.text)))
		}
		bracketed(p, p.integer)
		return types.Of(types.String)
	case "interval":
		if from, ok := p.unit(); ok {
			return types.IntervalOf(from, p.lastUnit(from))
		}
		return types.Of(types.Unknown)
	}
	var names []string
	for _, plain := range []struct {
		names string
		kind  types.Kind
	}{
		{"boolean", types.Boolean}, {"tinyint byte", types.Byte}, {"smallint short", types.Short}, {"int integer", types.Integer},
		{"bigint long", types.Long}, {"float real", types.Float}, {"double", types.Double}, {"string", types.String},
		{"binary", types.Binary}, {"date", types.Date}, {"timestamp timestamp_ltz timestamp_ntz", types.Timestamp}, {"void", types.Null},
		{"time variant", types.Unknown},
	} {
		for known := range strings.FieldsSeq(plain.names) {
			if names = append(names, known); known == name.key {
				return types.Type{Kind: plain.kind, Zoneless: known == "timestamp_ntz"}
			}
		}
	}
	message := vocab.Say("sql.no-type", vocab.Code(name.text))
	if meant := spelling.Nearest(name.key, names); meant != "" {
		message = vocab.Say("sql.did-you-mean", message, vocab.Code(meant))
	}
	panic(&Error{name.at, "UNSUPPORTED_DATATYPE", message})
}

func (p *parser) nestedType(name *token) (t types.Type) {
	if name.key == "struct" && p.accept("<>") {
		return types.StructOf(nil)
	}
	if !p.accept("<") {
		fail(name.at, "INCOMPLETE_TYPE_DEFINITION", vocab.Say("sql.type-parts", vocab.Code(name.text)))
	}
	switch name.key {
	case "array":
		t = types.ArrayOf(p.dataType(), true)
	case "map":
		key := p.dataType()
		p.expect(",")
		t = types.MapOf(key, p.dataType(), true)
	default:
		t = types.StructOf(commas(p, p.field))
	}
	p.expect(">")
	return t
}

func (p *parser) decimalType() types.Type {
	first, precision, scale := p.next-1, 10, 0
	if p.accept("(") {
		if precision = p.integer(); p.accept(",") {
			scale = p.integer()
		}
		p.expect(")")
	}
	return decimalOf(p.since(first), precision, scale)
}

func decimalOf(at vocab.Span, precision, scale int) types.Type {
	if precision > types.MaxPrecision || scale > precision {
		fail(at, "DECIMAL_PRECISION_EXCEEDS_MAX_PRECISION", vocab.Say("sql.precision", vocab.Number(types.MaxPrecision)))
	}
	return types.DecimalOf(precision, scale)
}

// field reads a column of a schema or a field of a struct.
func (p *parser) field() types.Field {
	name := p.name()
	p.accept(":")
	field := types.Field{Name: name, Type: p.dataType(), Nullable: true}
	for {
		switch {
		case p.accept("not", "null"):
			field.Nullable = false
		case p.accept("comment"):
			p.quotedText()
		case p.accept("collate"):
			p.notModelled("COLLATE")
		default:
			return field
		}
	}
}

func (p *parser) integer() int {
	n, err := strconv.ParseInt(p.peek(0).source, 10, 32)
	if err != nil {
		p.unexpected(vocab.Say("sql.a-number"))
	}
	p.next++
	return int(n)
}
