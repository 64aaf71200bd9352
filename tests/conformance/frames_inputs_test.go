package conformance

import (
	"crypto/sha512"
	"encoding/binary"
	"fmt"
	"path"
	"slices"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stagewalk/stagewalk/core/data"
	"github.com/stagewalk/stagewalk/core/sql/sources"
	"github.com/stagewalk/stagewalk/core/sql/types"
)

// This file makes the inputs of the DataFrame recordings. They are drawn as Python drew them for Spark, with a file's path as the seed.

// A frameInput is one file, as a recording lists it.
type frameInput struct {
	Path        string
	Bytes, Rows int
}

// A madeColumn draws a value for each row.
type madeColumn struct {
	name string
	kind types.Kind
	draw drawing
}

type drawing func(random *data.Twister, row int) types.Value

func wholeFrom(low, high int) drawing {
	return func(random *data.Twister, _ int) types.Value {
		return int64(low) + int64(random.Below(uint64(high-low+1)))
	}
}

func realFrom(low, high float64) drawing {
	return func(random *data.Twister, _ int) types.Value {
		rounded, _ := strconv.ParseFloat(strconv.FormatFloat(low+float64((high-low)*random.Float()), 'f', 2, 64), 64)
		return rounded
	}
}

func oneOf(choices string) drawing {
	words := strings.Fields(choices)
	return func(random *data.Twister, _ int) types.Value { return words[random.Below(uint64(len(words)))] }
}

func someOf(choices string) drawing {
	return func(random *data.Twister, _ int) types.Value {
		left, chosen := strings.Fields(choices), make([]string, 1+random.Below(3))
		for i := range chosen {
			at := random.Below(uint64(len(left)))
			chosen[i], left[at], left = left[at], left[len(left)-1], left[:len(left)-1]
		}
		return strings.Join(chosen, "|")
	}
}

func prefixed(prefix string, number drawing) drawing {
	return func(random *data.Twister, row int) types.Value { return fmt.Sprint(prefix, number(random, row)) }
}

func sometimesNull(draw drawing) drawing {
	return func(random *data.Twister, row int) types.Value {
		if row%19 == 18 {
			return nil
		}
		return draw(random, row)
	}
}

func rowKey(_ *data.Twister, row int) types.Value { return int64(row + row/6 + 1) }

func reference(random *data.Twister, _ int) types.Value {
	return int64(5*random.Below(120) + 1 + random.Below(4))
}

func someDay(random *data.Twister, _ int) types.Value {
	return time.Date(2023, 1, 1, 0, 0, 0, 0, time.UTC).Unix()/86400 + int64(random.Below(730))
}

func someMoment(random *data.Twister, _ int) types.Value {
	return (time.Date(2024, 1, 1, 0, 0, 0, 0, time.UTC).Unix() + int64(random.Below(365*86400))) * 1e6
}

var bookWords = strings.Fields(`the a of and to in is it spark stage task shuffle driver worker cache memory disk river stone cloud window
	garden paper yellow quiet bright morning winter engine harbor lantern orchard pebble violet whistle zebra ember juniper kettle nectar umbrella`)

func someSentence(random *data.Twister, _ int) types.Value {
	words := make([]string, 8)
	for i := range words {
		words[i] = bookWords[int(random.Float()*float64(len(bookWords)))]
	}
	return strings.Join(words, " ")
}

const countries = "US UK DE FR IN BR JP CA"

// madeTables has the columns of each file, by the start of its name.
var madeTables = map[string][]madeColumn{
	"book": {{"line", types.String, someSentence}},
	"orders": {
		{"order_id", types.Long, rowKey}, {"customer_id", types.Long, reference}, {"product_id", types.Long, reference}, {"store_id", types.Long, reference},
		{"quantity", types.Long, wholeFrom(1, 9)}, {"amount", types.Double, realFrom(1, 1000)}, {"order_date", types.Date, someDay},
		{"status", types.String, oneOf("paid shipped cancelled open")},
	},
	"customers": {
		{"customer_id", types.Long, rowKey}, {"name", types.String, prefixed("Customer ", rowKey)},
		{"email", types.String, sometimesNull(prefixed("mail@host", rowKey))}, {"city", types.String, prefixed("City", reference)},
		{"country", types.String, oneOf(countries)}, {"age", types.Long, sometimesNull(wholeFrom(16, 85))},
		{"segment", types.String, oneOf("retail business public")}, {"signup_date", types.Date, someDay},
	},
	"products": {
		{"product_id", types.Long, rowKey}, {"product_name", types.String, prefixed("Product ", rowKey)}, {"brand", types.String, prefixed("Brand", wholeFrom(1, 90))},
		{"category", types.String, oneOf("books toys garden food tools music")}, {"price", types.Double, realFrom(1, 500)},
	},
	"stores": {
		{"store_id", types.Long, rowKey}, {"store_name", types.String, prefixed("Store ", rowKey)},
		{"region", types.String, oneOf("north south east west")}, {"opened", types.Date, someDay},
	},
	"employees": {
		{"emp_id", types.Long, rowKey}, {"name", types.String, prefixed("Employee ", rowKey)}, {"dept_id", types.Long, reference}, {"manager_id", types.Long, reference},
		{"title", types.String, oneOf("engineer analyst manager clerk")}, {"salary", types.Long, wholeFrom(30000, 160000)}, {"hire_date", types.Date, someDay},
	},
	"events": {
		{"event_id", types.Long, rowKey}, {"user_id", types.Long, reference}, {"event_type", types.String, oneOf("view view click cart purchase")},
		{"page", types.String, prefixed("/page/", reference)}, {"device", types.String, oneOf("phone tablet desktop")}, {"ts", types.Timestamp, someMoment},
		{"duration", types.Long, sometimesNull(wholeFrom(1, 600))}, {"tags", types.String, someOf("new sale promo mail search")},
	},
	"users": {
		{"user_id", types.Long, rowKey}, {"username", types.String, prefixed("user", rowKey)}, {"plan", types.String, oneOf("free basic premium")},
		{"country", types.String, oneOf(countries)}, {"age", types.Long, wholeFrom(13, 80)},
	},
	"trips": {
		{"trip_id", types.Long, rowKey}, {"driver_id", types.Long, reference}, {"zone_id", types.Long, reference}, {"pickup_time", types.Timestamp, someMoment},
		{"distance", types.Double, realFrom(0, 30)}, {"fare", types.Double, realFrom(-2, 90)}, {"tip", types.Double, realFrom(0, 15)},
		{"passengers", types.Long, wholeFrom(0, 6)}, {"payment", types.String, oneOf("card cash app")},
	},
}

// seededBy is random.Random(text).
func seededBy(text string) *data.Twister {
	digest := sha512.Sum512([]byte(text))
	bytes := append([]byte(text), digest[:]...)
	slices.Reverse(bytes)
	var key []uint32
	for word := range slices.Chunk(append(bytes, make([]byte, -len(bytes)&3)...), 4) {
		key = append(key, binary.LittleEndian.Uint32(word))
	}
	return data.TwisterOf(key)
}

// frameFiles holds a Parquet file as so many bytes of padding, with its table beside it.
type frameFiles struct {
	data.Folder
	tables map[string]string
}

func (f frameFiles) ReadParquet(name string) (string, error) { return f.tables[name], nil }

// madeInputs holds the contents of each list of files, since many programs read the same.
var madeInputs sync.Map

func filesFor(t *testing.T, inputs []frameInput) frameFiles {
	files := frameFiles{data.Folder{}, map[string]string{}}
	for len(inputs) > 0 {
		name, _, _ := strings.Cut(inputs[0].Path, "/")
		parts := inputs[:1]
		for len(parts) < len(inputs) && strings.HasPrefix(inputs[len(parts)].Path, name+"/") {
			parts = inputs[:len(parts)+1]
		}
		once, _ := madeInputs.LoadOrStore(fmt.Sprint(parts), sync.OnceValue(func() []string { return contentsOf(name, parts) }))
		for i, content := range once.(func() []string)() {
			if file := parts[i]; path.Ext(name) == ".parquet" {
				files.Folder[file.Path], files.tables[file.Path] = strings.Repeat(" ", file.Bytes), content
			} else if files.Folder[file.Path] = content; len(content) != file.Bytes {
				t.Fatalf("%s has %d bytes, and Spark's had %d", file.Path, len(content), file.Bytes)
			}
		}
		inputs = inputs[len(parts):]
	}
	return files
}

func contentsOf(name string, parts []frameInput) (contents []string) {
	columns, random := madeTables[name[:strings.IndexAny(name, "._")]], seededBy(name)
	schema := make(types.Schema, len(columns))
	for i, column := range columns {
		schema[i] = types.Field{Name: column.name, Type: types.Of(column.kind), Nullable: true}
	}
	for part, file := range parts {
		rows := make([][]types.Value, file.Rows)
		for i := range rows {
			for _, column := range columns {
				rows[i] = append(rows[i], column.draw(random, part*file.Rows+i))
			}
		}
		if format := path.Ext(name); format == ".parquet" {
			contents = append(contents, sources.Table{Columns: schema, Groups: []sources.RowGroup{{Middle: int64(file.Bytes / 2), Rows: rows}}}.String())
		} else {
			contents = append(contents, asLines(format, schema, rows))
		}
	}
	return contents
}

func asLines(format string, schema types.Schema, rows [][]types.Value) string {
	var text strings.Builder
	cells := make([]string, len(schema))
	if format == ".csv" {
		for i, field := range schema {
			cells[i] = field.Name
		}
		text.WriteString(strings.Join(cells, ",") + "\n")
	}
	for _, row := range rows {
		for i, value := range row {
			if cells[i] = ""; value != nil {
				cells[i] = schema[i].Type.Text(value)
			}
			if format == ".json" {
				cells[i] = asMember(schema[i], value, cells[i])
			}
		}
		if format == ".json" {
			text.WriteString("{" + strings.Join(cells, ", ") + "}\n")
		} else {
			text.WriteString(strings.Join(cells, ",") + "\n")
		}
	}
	return text.String()
}

func asMember(field types.Field, value types.Value, text string) string {
	if value == nil {
		text = "null"
	} else if !field.Type.Numeric() {
		text = strconv.Quote(text)
	}
	return strconv.Quote(field.Name) + ": " + text
}
