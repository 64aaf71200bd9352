package bench

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stagewalk/stagewalk/tools/workshop/browser"
)

const salesByCity = `from pyspark.sql import SparkSession, functions as F
spark = SparkSession.builder.getOrCreate()
orders = spark.read.csv("orders.csv", header=True, inferSchema=True)
customers = spark.read.csv("customers.csv", header=True, inferSchema=True)
totals = orders.join(customers, "customer").groupBy("city").agg(F.sum("cups").alias("cups"))
totals.orderBy(F.desc("cups"), "city").show()
`

// BenchmarkRunQuery joins 5,000 orders with 500 customers, groups them and sorts the groups.
func BenchmarkRunQuery(b *testing.B) {
	var orders, customers strings.Builder
	random := rand.New(rand.NewPCG(1, 2))
	for id := range 5_000 {
		fmt.Fprintf(&orders, "%d,%d,%d\n", id, random.IntN(500), 1+random.IntN(9))
	}
	for id := range 500 {
		fmt.Fprintf(&customers, "%d,city%d\n", id, random.IntN(40))
	}
	folder := b.TempDir()
	for name, text := range map[string]string{
		"orders.csv": "id,customer,cups\n" + orders.String(), "customers.csv": "customer,city\n" + customers.String(), "sales.py": salesByCity,
	} {
		if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o666); err != nil {
			b.Fatal(err)
		}
	}
	race(b, folder, "sales.py")
}

// BenchmarkEditQuery changes a number in a join, grouping and sort, with its plan in sight, and waits for what the program then prints.
func BenchmarkEditQuery(b *testing.B) {
	const program = `orders = spark.read.csv("orders.csv", header=True, inferSchema=True)
customers = spark.read.csv("customers.csv", header=True, inferSchema=True)
totals = orders.join(customers, "customer").groupBy("city").count()
totals.orderBy("count").selectExpr("concat(city, ' %d.')").show()`
	p := browser.Open(b, "#/playground", browser.Unwatched(), browser.Rested())
	p.Click("Examples")
	p.Click(`css:[data-arg="sql python"]`) // for its files
	p.Click("tab:Plan")
	var times []float64
	for b.Loop() {
		times = append(times, timeToOutput(p, fmt.Sprintf(program, len(times)), fmt.Sprintf("Oslo %d.", len(times))))
	}
	reportEdits(b, times)
}
