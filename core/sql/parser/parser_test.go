package parser

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/google/go-cmp/cmp/cmpopts"

	"github.com/stagewalk/stagewalk/core/sql/expr"
	"github.com/stagewalk/stagewalk/core/sql/functions"
	"github.com/stagewalk/stagewalk/core/sql/logical"
	"github.com/stagewalk/stagewalk/core/sql/types"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// Queries are held to real Spark in package analysis, where the fuzz target is too.

func whole(sql string) Text { return Text{SQL: sql, Program: sql, At: vocab.Span{End: len(sql)}} }

func TestStatements(t *testing.T) {
	query, name := &logical.Plan{}, []string{"db", "t"}
	for sql, want := range map[string]Command{
		"CREATE OR REPLACE GLOBAL TEMP VIEW db.t (a COMMENT 'x', b) AS SELECT 1, 2": CreateView{Name: name, Plan: query, Replace: true, Temporary: true, Global: true},
		"CREATE TEMPORARY VIEW db.t USING CSV OPTIONS (Header true, 'path' = 'a.csv')": CreateTable{Name: name, Temporary: true,
			Storage: Storage{Format: "csv", Options: map[string]string{"header": "true", "path": "a.csv"}}},
		"CREATE EXTERNAL TABLE IF NOT EXISTS db.t (a INT NOT NULL DEFAULT (1)) PARTITIONED BY (d DATE) CLUSTERED BY (a) INTO 8 BUCKETS STORED AS orc LOCATION '/x'": CreateTable{
			Name: name, IfNotExists: true, Schema: types.Schema{{Name: "a", Type: types.Of(types.Integer)}, {Name: "d", Type: types.Of(types.Date), Nullable: true}},
			Storage: Storage{Format: "orc", Options: map[string]string{"path": "/x"}, PartitionBy: []string{"d"}, BucketBy: []string{"a"}, Buckets: 8}},
		"CREATE TABLE db.t TBLPROPERTIES ('a' = 'b') AS (SELECT 1)": CreateTable{Name: name, Query: query},
		"INSERT INTO db.t (a) VALUES (1)":                           Insert{Table: name, Columns: []string{"a"}, Query: query},
		"WITH w AS (SELECT 1) INSERT OVERWRITE TABLE db.t PARTITION (y = 2024, m) SELECT * FROM w": Insert{Table: name, Overwrite: true, Query: query,
			Static: map[string]string{"y": "2024"}, Storage: Storage{PartitionBy: []string{"y", "m"}}},
		"INSERT OVERWRITE DIRECTORY 'out' USING json SELECT 1":                Insert{Overwrite: true, Query: query, Storage: Storage{Format: "json", Options: map[string]string{"path": "out"}}},
		"DROP VIEW IF EXISTS db.t":                                            Drop{name, true, true},
		"CACHE LAZY TABLE db.t OPTIONS ('storageLevel' 'DISK_ONLY') SELECT 1": Cache{name, query, true, "DISK_ONLY"},
		"UNCACHE TABLE db.t":                                                  Uncache{Name: name},
		"CLEAR CACHE":                                                         Uncache{},
		"SET spark.sql.shuffle.partitions = 10MB;":                            Set{"spark.sql.shuffle.partitions", "10MB", true},
		"SET a.b":                          Set{Key: "a.b"},
		"RESET a.b":                        Reset{"a.b"},
		"USE SCHEMA db.t":                  Use{name},
		"EXPLAIN COST SELECT 1":            Explain{"cost", Statement{Command: Query{query}}},
		"DESC TABLE EXTENDED db.t":         Describe{query, true},
		"DESCRIBE SELECT 1":                Describe{Plan: query},
		"SHOW COLUMNS IN db.t":             Show{"columns", name},
		"CREATE DATABASE IF NOT EXISTS db": Other{"CREATE DATABASE", true},
		"MERGE INTO t USING s ON a = b":    Other{"MERGE", false},
	} {
		got, err := OneStatement(whole(sql))
		bothOrNeither := cmp.Comparer(func(a, b *logical.Plan) bool { return (a == nil) == (b == nil) })
		if diff := cmp.Diff(want, got.Command, bothOrNeither, cmpopts.EquateEmpty(), cmpopts.IgnoreTypes(vocab.Span{})); err != nil || diff != "" {
			t.Errorf("%s: %v\n%s", sql, err, diff)
		}
	}
}

func TestAScriptKeepsWhatCameBeforeAnError(t *testing.T) {
	statements, err := Script(whole("SET a = 1;; -- one; two\nSELECT ';';\nSELECT 'open"))
	failure, _ := errors.AsType[*Error](err)
	if len(statements) != 2 || statements[1].At.Line != 2 || failure == nil || failure.At.Line != 3 || failure.At.Column != 8 {
		t.Errorf("got %v and %v", statements, err)
	}
}

func TestExpressions(t *testing.T) {
	parameters := map[string]*expr.Expr{"1": integerLiteral(vocab.Span{}, 7), "low": integerLiteral(vocab.Span{}, 8)}
	for sql, want := range map[string]string{
		"a OR NOT b AND c < 1 + 2 * 3 total": "(a OR ((NOT b) AND (c < (1 + (2 * 3))))) AS total",
		"a - 1 - 2":                          "((a - 1) - 2)",
		"? + :low":                           "(7 + 8)",
		"`a``b`.1st":                         "a`b.1st",
		`'\u00e9\101\d\%'`:                   `éAd\%`,
		"INTERVAL '1 2:30' DAY TO MINUTE":    "INTERVAL '1 02:30' DAY TO MINUTE",
		"IDENTIFIER('t.a')":                  "t.a",
	} {
		if e, err := Expression(Text{SQL: sql, Parameters: parameters}); err != nil {
			t.Errorf("%s: %v", sql, err)
		} else if got := functions.Name(e); got != want {
			t.Errorf("%s: got %s, want %s", sql, got, want)
		}
	}
}

func TestSchemas(t *testing.T) {
	for _, ddl := range []string{"a INT, `b c` MAP<STRING,ARRAY<DECIMAL(5,2)>> COMMENT 'x'", "struct<a: integer, `b c`: map<string, array<dec(5, 2)>>>"} {
		schema, err := Schema(Text{SQL: ddl})
		if got := types.StructOf(schema).String(); err != nil || got != "struct<a:int,b c:map<string,array<decimal(5,2)>>>" {
			t.Errorf("%s: got %s, %v", ddl, got, err)
		}
	}
}

func TestColumnNames(t *testing.T) {
	for name, want := range map[string]expr.Op{
		"sum(a + 1)": expr.Name{Parts: []string{"sum(a + 1)"}},
		"t.`a.``b`":  expr.Name{Parts: []string{"t", "a.`b"}},
		"t.*":        expr.Star{Qualifier: []string{"t"}},
	} {
		if got := ColumnName(vocab.Span{}, name).Op; !cmp.Equal(got, want) {
			t.Errorf("%s: got %v", name, got)
		}
	}
}

// Each program has its call on its last lines, from "sql(" on. The place wanted is that of "oops", which ends the SQL.
func TestPlacesInAProgram(t *testing.T) {
	for _, c := range []struct{ program, sql, want string }{
		{`x = "oops"; sql("SELECT a FROM t u oops")`, "SELECT a FROM t u oops", "1:36"},
		{"sql(\"\"\"\n  |SELECT 'é', oops\n  |FROM t u oops\"\"\".stripMargin)", "\nSELECT 'é', oops\nFROM t u oops", "3:13"},
		{`sql("SELECT \"a\"\nFROM t " + "u oops")`, "SELECT \"a\"\nFROM t u oops", "1:34"},
		{"t = 'oops'\nsql(f'SELECT a FROM {t} WHERE b > {n} ORDER BY a oops')", "SELECT a FROM oops WHERE b > 1 + 2 ORDER BY a oops", "2:50"},
		{"p = 'SELECT a FROM t'\nq = '''\nSELECT a FROM t u oops'''\nr = 'SELECT b'\nsql(q)", "\nSELECT a FROM t u oops", "3:19"},
		{"q = 'SELECT a, b FROM t u'\nsql(q + ' oops')", "SELECT a, b FROM t u oops", "2:11"},
		{"\nsql(open(path).read())", "SELECT a FROM t u oops", "2:1"},
	} {
		start := strings.Index(c.program, "sql(")
		call := (&lineCounter{c.program, vocab.Span{Line: 1, Column: 1}}).span(start, len(c.program))
		_, err := OneStatement(Text{SQL: c.sql, Program: c.program, At: call})
		if failure, ok := errors.AsType[*Error](err); !ok || fmt.Sprintf("%d:%d", failure.At.Line, failure.At.Column) != c.want {
			t.Errorf("%s: got %v, want %s", c.program, err, c.want)
		}
	}
}

func TestErrors(t *testing.T) {
	for sql, want := range map[string]string{
		"SELEC 1":                        "1:1: [PARSE_SYNTAX_ERROR] sql.misspelt [SELEC SELECT]",
		"SELECT a FORM t":                "1:10: [PARSE_SYNTAX_ERROR] sql.misspelt [FORM FROM]",
		"SELECT a, FROM t":               "1:11: [PARSE_SYNTAX_ERROR] syntax.got-want [FROM {syntax.an-expression []}]",
		"SELECT f(a":                     "1:10: [PARSE_SYNTAX_ERROR] syntax.got-want [{sql.end []} )]",
		"WITH RECURSIVE r AS (SELECT 1)": "1:6: [] sql.not-modelled [WITH RECURSIVE]",

		"SELECT " + strings.Repeat("(", 1000):          "syntax.too-deep",
		"SELECT " + strings.Repeat("NOT ", 1000):       "syntax.too-deep",
		"SELECT a::" + strings.Repeat("ARRAY<", 1000):  "syntax.too-deep",
		strings.Repeat("EXPLAIN ", 1000):               "syntax.too-deep",
		"SELECT 1" + strings.Repeat(",1", maxTokens/2): "sql.too-long",

		"SELECT 1 GROUP BY CUBE (a" + strings.Repeat(", a", 40) + ")": "sql.many-sets",
	} {
		if _, err := OneStatement(whole(sql)); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%.40s: got %v, want %s", sql, err, want)
		}
	}
}
