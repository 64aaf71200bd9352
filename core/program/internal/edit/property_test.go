package edit_test

import (
	"crypto/sha256"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stagewalk/stagewalk/core/program"
	"github.com/stagewalk/stagewalk/core/program/internal/edit"
	"github.com/stagewalk/stagewalk/core/rdd"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A node is one call of the graph that the learner means.
type node struct {
	operator    program.Operator
	inputs      []*node
	site, count int
	partitioner string
	rows        string // of a source
	cached      bool
}

// A model is a graph, and the text that the builder has made for it.
type model struct {
	*testing.T
	*rand.Rand
	language program.Language
	text     string
	nodes    []*node // parents first
}

var openings = map[program.Language]string{
	program.Scala: `// note 1
val counts = sc.parallelize(1 to 100, 3) // note 2
  .map(n => (n % 10, n))
  // note 3
  .reduceByKey { _ + _ }.filter(_._2 > 0)
counts.union(counts.mapValues(_ + 1)).count() // note 4
`,
	program.Python: `# note 1
counts = (sc.parallelize(range(100), 3)  # note 2
    .map(lambda n: (n % 10, n))
    # note 3
    .reduceByKey(lambda x, y: x + y).filter(lambda kv: kv[1] > 0))
counts.union(counts.mapValues(lambda v: v + 1)).count()  # note 4
`,
}

func TestRandomEditsReadBackAsTheIntendedGraph(t *testing.T) {
	made := map[edit.Verb]int{}
	for seed := range uint64(40) {
		m := &model{T: t, Rand: rand.New(rand.NewPCG(seed, 0)), language: []program.Language{program.Scala, program.Python}[seed%2]}
		if seed%4 >= 2 {
			m.open()
		}
		for range 25 {
			before := m.text
			change, ok := m.step()
			if !ok {
				continue
			}
			made[change.Verb]++
			if got, want := m.graph(m.text), m.graph(m.plainly()); got != want {
				t.Fatalf("seed %d: %+v turned\n%s\ninto\n%s\nwhich is not the graph of\n%s", seed, change, before, m.text, m.plainly())
			}
			if change.Verb != program.Delete && strings.Count(before, " note ") != strings.Count(m.text, " note ") {
				t.Fatalf("seed %d: %+v lost a comment:\n%s", seed, change, m.text)
			}
		}
	}
	for _, verb := range verbs {
		if made[verb] < 10 {
			t.Errorf("only %d changes were %s", made[verb], verb)
		}
	}
}

func (m *model) open() {
	m.text = openings[m.language]
	add := func(name string, inputs ...*node) *node {
		operators := program.Operators(m.language)
		n := &node{inputs: inputs, site: strings.Index(m.text, "."+name+"(") + 1}
		if n.site == 0 {
			n.site = strings.Index(m.text, name)
		}
		n.operator = operators[slices.IndexFunc(operators, func(o program.Operator) bool { return o.Name == name })]
		m.nodes = append(m.nodes, n)
		return n
	}
	counts := add("filter", add("reduceByKey", add("map", add("parallelize"))))
	add("count", add("union", counts, add("mapValues", counts)))
}

var verbs = []edit.Verb{
	program.Add, program.Add, program.Add, program.Add, program.Insert, program.Rename, program.Partition, program.Partition, program.Cache, program.Delete,
}

func pick[T any](m *model, items []T) T { return items[m.IntN(len(items))] }

// step tries a random change on the text and, if it is taken, makes the same one to the graph.
func (m *model) step() (program.Change, bool) {
	b := builder(m, m.language, m.text)
	change, intend := m.invent(b)
	changed, problem := b.Apply(change)
	if problem.Key != "" {
		m.checkRefusal(change, problem)
		return change, false
	}
	parsed, _ := edit.Read(m.text, m.language == program.Python)
	moved := parsed.Moved(change)
	for _, n := range m.nodes {
		n.site = moved(n.site)
	}
	m.text = changed.Text
	intend(changed)
	return change, true
}

// checkRefusal allows only those that are about the graph, and none that shows the builder at a loss.
func (m *model) checkRefusal(change program.Change, problem vocab.Message) {
	if problem.Key == "builder.wouldFail" {
		problem = problem.Args[0].(vocab.Message)
	}
	fair := []string{"builder.needs", "builder.upsets", "builder.notCounted", "builder.nameTaken", "rdd.zipUnequal", "rdd.limit."}
	if !slices.ContainsFunc(fair, func(key string) bool { return strings.HasPrefix(problem.Key, key) }) {
		m.Fatalf("%+v was refused with %v in\n%s", change, problem, m.text)
	}
}

func (m *model) invent(b *program.Builder) (program.Change, func(program.Changed)) {
	rdds := slices.DeleteFunc(slices.Clone(m.nodes), func(n *node) bool { return n.operator.Kind == program.Action })
	if len(rdds) == 0 || m.IntN(10) == 0 {
		source := pick(m, b.Sources()[:3])
		return program.Change{Verb: program.Add, Text: source.ID}, func(c program.Changed) {
			m.nodes = append(m.nodes, &node{operator: source.Operator, site: c.Site, rows: source.Rows})
		}
	}
	target, other := pick(m, rdds), pick(m, rdds)
	change := program.Change{Verb: pick(m, verbs), Site: target.site, Other: other.site}
	call := b.Describe(target.site)
	if call.Cached != target.cached {
		m.Fatalf("%s is described as %+v in\n%s", target.operator.Name, call, m.text)
	}
	switch change.Verb {
	case program.Add:
		choice := pick(m, pick(m, [][]program.Choice{b.Transformations(target.site, program.NoSite), b.Transformations(target.site, other.site), b.Actions(target.site)}))
		change.Text = choice.ID
		return change, func(c program.Changed) {
			m.nodes = append(m.nodes, &node{operator: choice.Operator, site: c.Site, inputs: []*node{target, other}[:choice.Inputs()]})
		}
	case program.Insert:
		choice := pick(m, slices.DeleteFunc(b.Transformations(target.site, program.NoSite), func(c program.Choice) bool { return c.Inputs() > 1 }))
		change.Text = choice.ID
		return change, func(c program.Changed) {
			n := &node{operator: choice.Operator, site: c.Site, inputs: []*node{target}}
			m.redirect(target, n)
			m.nodes = slices.Insert(m.nodes, slices.Index(m.nodes, target)+1, n)
		}
	case program.Rename:
		change.Text = pick(m, []string{"n", "x", "a", "kv", "counts", "数据", "rows2"})
		return change, func(c program.Changed) {
			if got := builder(m, m.language, c.Text).Describe(c.Site).Name; got != change.Text {
				m.Fatalf("it is called %q and not %q in\n%s", got, change.Text, c.Text)
			}
		}
	case program.Partition:
		if change.Count = 1 + m.IntN(5); call.Partitioners != nil {
			change.Text = pick(m, call.Partitioners)
		}
		return change, func(program.Changed) { target.count, target.partitioner = change.Count, change.Text }
	case program.Cache:
		if target.cached {
			change.Verb = program.Uncache
		}
		return change, func(program.Changed) { target.cached = !target.cached }
	}
	target = pick(m, m.nodes)
	change.Site = target.site
	return change, func(c program.Changed) { m.delete(target, c) }
}

func (m *model) redirect(from, to *node) {
	for _, n := range m.nodes {
		for i := range n.inputs {
			if n.inputs[i] == from {
				n.inputs[i] = to
			}
		}
	}
}

func (m *model) delete(target *node, c program.Changed) {
	if c.Rewired {
		m.redirect(target, target.inputs[0])
	}
	gone := []*node{target}
	m.nodes = slices.DeleteFunc(m.nodes, func(n *node) bool {
		if slices.ContainsFunc(n.inputs, func(input *node) bool { return slices.Contains(gone, input) }) {
			gone = append(gone, n)
		}
		return slices.Contains(gone, n)
	})
	if keepsRows := target.operator.Name == "filter"; c.Dependents != len(gone)-1 || keepsRows && c.Dependents > 0 {
		m.Fatalf("deleting %s took %d calls along and said %d:\n%s", target.operator.Name, len(gone)-1, c.Dependents, c.Text)
	}
}

// plainly writes the graph without the builder: a statement a call, with each argument by name.
func (m *model) plainly() string {
	text := ""
	for i, n := range m.nodes {
		receiver := "sc"
		if n.inputs != nil {
			receiver = m.name(n.inputs[0])
		}
		if m.language == program.Scala {
			text += "val "
		}
		text += fmt.Sprintf("r%d = %s.%s%s", i, receiver, n.operator.Name, m.arguments(n))
		if n.cached {
			text += ".cache()"
		}
		text += "\n"
	}
	return text
}

func (m *model) name(n *node) string { return fmt.Sprint("r", slices.Index(m.nodes, n)) }

func (m *model) arguments(n *node) (text string) {
	count := n.count
	if count == 0 {
		count = map[string]int{"parallelize": 3, "textFile": 3, "coalesce": 2, "repartition": 4, "partitionBy": 4, "repartitionAndSortWithinPartitions": 4}[n.operator.Name]
	}
	values := map[string]string{"seq": "1 to 100", "c": "range(100)", "path": `"input.txt"`, "name": `"input.txt"`, "num": "10"}
	if n.operator.Kind == program.Action {
		values["path"] = `"output"`
	}
	if n.rows == "(Int, Int)" {
		values["c"] = "[(n, n) for n in range(100)]" // PySpark slices a list and a range differently
	}
	if count > 0 {
		size := fmt.Sprint(count)
		values["partitioner"] = "new HashPartitioner(" + size + ")"
		if n.partitioner == edit.Ranged {
			size = "new RangePartitioner(" + size + ", " + m.name(n.inputs[0]) + ")"
			values["partitioner"] = size
		}
		values["numPartitions"], values["numSlices"], values["minPartitions"] = size, size, size
	}
	if n.partitioner == edit.Custom {
		values["partitionFunc"] = "lambda key: 0"
	}
	for i, list := range n.operator.Params() {
		var args []string
		for j, param := range list {
			switch value, given := values[param.Name]; {
			case len(n.inputs) == 2 && i+j == 0:
				args = append(args, m.name(n.inputs[1]))
			case given:
				args = append(args, param.Name+" = "+value)
			case param.Name == "withReplacement":
				args = append(args, param.Name+" = 1 > 2")
			case param.Default == "" && slices.Contains(functionParams, param.Name):
				args = append(args, param.Name+" = print") // any function will do
			case param.Default == "":
				args = append(args, param.Name+" = 1")
			}
		}
		text += "(" + strings.Join(args, ", ") + ")"
	}
	return text
}

var functionParams = strings.Fields("f func op keyfunc createCombiner mergeValue mergeCombiners seqOp seqFunc combOp combFunc")

// A jobSet notes which actions ran on which lineages.
type jobSet struct {
	rdd.Detached
	jobs []rdd.Job
}

func (s *jobSet) RunJob(job rdd.Job) error {
	s.jobs = append(s.jobs, job)
	return nil
}

// graph runs a text, and describes its RDDs and jobs without their ids, names or order.
func (m *model) graph(text string) string {
	engine := &jobSet{}
	sc := rdd.NewContext(engine, cores)
	if report, _ := program.Run(sc, program.Input{Text: text, Language: m.language}); report.Failed() {
		m.Fatalf("%v in\n%s", report.Diagnostics, text)
	}
	shapes := map[*rdd.RDD]string{}
	var all []string
	for _, r := range sc.RDDs() {
		shape := fmt.Sprintln(r.Class, r.Call.Operator, r.NumPartitions, r.StorageLevel)
		if r.Partitioner != nil {
			shape += string(r.Partitioner.Kind)
		}
		for _, step := range r.Fused {
			shape += step.Call.Operator
		}
		for _, dep := range r.Lineage() {
			shape += string(dep.Kind) + shapes[dep.Parent]
		}
		shapes[r] = fmt.Sprintf("%x", sha256.Sum256([]byte(shape)))
		all = append(all, shapes[r])
	}
	for _, job := range engine.jobs {
		all = append(all, job.Call.Operator+shapes[job.RDD])
	}
	slices.Sort(all)
	return strings.Join(all, "\n")
}
