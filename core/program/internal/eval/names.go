package eval

import (
	"cmp"
	"slices"
	"strings"
	"unicode"

	"github.com/stagewalk/stagewalk/core/program/internal/syntax"
	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/vocab"
	"github.com/stagewalk/stagewalk/core/vocab/spelling"
)

// Names that a language or a notebook predefines, and whose values are not modelled.
var (
	notebookNames = strings.Fields(`display displayHTML dbutils sqlContext sql`)
	pythonNames   = strings.Fields(`input raw_input type id hash dir help format hex oct bin bytes bytearray
		complex slice object callable issubclass hasattr delattr eval exec compile ascii memoryview basestring cmp file reload
		property staticmethod classmethod KeyboardInterrupt StopIteration SystemExit NotImplemented Ellipsis get_ipython breakpoint`)
	scalaNames = strings.Fields(`scala java javax org com System Runtime Thread Runnable Console Math math sys collection util io
		concurrent reflect annotation language Ordering Ordered Numeric Integer Int Long Double Float Short Byte Char Character Boolean
		String StringBuilder StringBuffer BigInt BigDecimal Object Any AnyRef AnyVal Unit Class Serializable Product Comparable Cloneable
		Throwable App Enumeration Function Function0 Function1 Function2 PartialFunction Symbol Either classOf implicitly readLine
		getClass synchronized AutoCloseable Predef ThreadLocal ProcessBuilder Process Number Void CharSequence StrictMath
		PartialOrdering Equiv Fractional Integral Manifest Tuple1 Tuple4 Nothing Null Proxy`)
)

func (m *machine) predefined(name string) bool {
	return slices.Contains(m.language.predefined, name) ||
		strings.HasSuffix(name, "Error") || strings.HasSuffix(name, "Exception") || strings.HasSuffix(name, "Warning") ||
		strings.HasPrefix(name, "__")
}

func isSparks(path string) bool {
	return strings.HasPrefix(path, "org.apache.spark") || strings.HasPrefix(path, "pyspark")
}

// global finds what a library offers at a path, or nil. Each path gives the same function
// every time, because PySpark compares partition functions by identity.
func (m *machine) global(path string) Value {
	if v, ok := m.globals[path]; ok {
		return value.Current(v)
	}
	v := m.intrinsic(path)
	if v == nil {
		v = m.library.Global(path)
	}
	if v == nil {
		v = m.threadlib.Global(path)
	}
	if v == nil {
		v, _ = m.Host.Lookup(path)
	}
	if dot := strings.LastIndex(path, "."); v == nil && isSparks(path[:max(dot, 0)]) && path[dot+1:] != "sql" {
		v, _ = m.Host.Lookup(path[dot+1:])
	}
	if _, ok := v.(*value.Builtin); ok {
		m.globals[path] = v
	}
	return v
}

// imported is what a path leads to, which for most libraries is unknown.
func (m *machine) imported(path string) Value {
	if v := m.global(path); v != nil {
		return v
	}
	m.Spend(len(path) / 16)
	m.globals[path] = &Unknown{Library: path}
	return m.globals[path]
}

// resolve finds a name that is no variable, or returns nil.
func (m *machine) resolve(n *syntax.Name, env *scope) Value {
	for s := env; s != nil; s = s.parent {
		for _, module := range s.wildcards {
			if library, ok := module.(*Unknown); ok {
				if v := m.global(library.Library + "." + n.Name); v != nil {
					return v
				}
			}
		}
		if s.self != nil && (n.Name == "this" || n.Name == "super") {
			if n.Name == "super" {
				return &super{instance: s.self, members: s.inherited}
			}
			return s.self
		}
	}
	if v := env.find(classPrefix + n.Name); v != nil {
		return v.Get()
	}
	if m.predefined(n.Name) {
		return m.imported(n.Name)
	}
	if v := m.global(n.Name); v != nil {
		return v
	}
	for s := env; s != nil; s = s.parent {
		if s.self != nil && n.Name == "synchronized" {
			return m.threadlib.Synchronized(s.self)
		} else if s.self != nil && s.self.Base != nil {
			return m.member(m.newCall(n, n, n.Name, s.self.Base))
		} else if s.self != nil {
			c := m.newCall(n, n, n.Name, s.self)
			if v := cmp.Or(m.member(c), m.scala().Universal(s.self, n.Name)); v != nil {
				return v
			}
		}
	}
	return nil
}

// A use is what the place of a name shows of it, in case nothing defines it.
type use int

const (
	asAnything use = iota
	asArgument     // of one of Spark's methods
	asRDD
	asFunction
)

func rddIf(condition bool) use {
	if condition {
		return asRDD
	}
	return asAnything
}

// undefined deals with a name that nothing defines.
func (m *machine) undefined(n *syntax.Name, env *scope, used use) Value {
	open := m.mayBeImported(n.Name, env)
	if f := m.Host.Frames().Function(n.Name); f != nil && m.task == nil && (used == asFunction && (!open || m.madeFrame) || n.Name == "col") {
		return f
	}
	usedAsFrame := m.task == nil && usualModules[n.Name] == "" && m.usedAsFrame(m.Tree, n.Name)
	usedAsRDD := used == asRDD && !isSparks(usualModules[n.Name]) || usedAsFrame
	if open && !usedAsRDD {
		return &Unknown{}
	}
	candidates := append(env.names(), "sc", "spark", "SparkContext", "SparkConf", "SparkSession", "StorageLevel", "HashPartitioner", "print", "range")
	candidates = append(candidates, m.language.constants...)
	// Stand-ins such as rdd1 and rdd2 are no slips for each other.
	candidates = slices.DeleteFunc(candidates, func(name string) bool { return usedAsRDD && slices.Contains(m.standIns, name) })
	m.Spend(len(candidates))
	if meant := spelling.Nearest(n.Name, candidates); meant != "" && !open && usualModules[n.Name] == "" {
		m.fail(n, vocab.Say("program.undefined.near", vocab.Code(n.Name), vocab.Code(meant)))
	}
	if !usedAsRDD {
		// A snippet leaves out its imports, paths and functions, and a Scala file the objects of the files beside it.
		if used != asArgument && m.standIns == nil && (!m.language.siblingFiles || !capitalised(n.Name)) && usualModules[n.Name] == "" {
			m.fail(n, vocab.Say("program.undefined", vocab.Code(n.Name)))
		}
		return m.leftOut(n)
	}
	var source Value
	if m.touch(); usedAsFrame {
		source = m.standInFrame(n, n.Name)
	} else {
		source = m.Host.StandIn(m.newCall(n, n, n.Name, nil))
	}
	m.standIns = append(m.standIns, n.Name)
	m.store(env.outermost().declare(n.Name), n.Name, source)
	return source
}

// usualModules are those that snippets use without importing them, by the names that they go by.
var usualModules = map[string]string{
	"sys": "sys", "os": "os", "re": "re", "math": "math", "time": "time", "json": "json", "random": "random", "operator": "operator",
	"itertools": "itertools", "functools": "functools", "np": "numpy", "pd": "pandas", "plt": "matplotlib.pyplot",
	"mutable": "scala.collection.mutable", "F": "pyspark.sql.functions", "T": "pyspark.sql.types",
}

// leftOut is the value of a name whose definition was not pasted. Only its first use is warned of.
func (m *machine) leftOut(n *syntax.Name) Value {
	const key = "program.undefined.elsewhere"
	if !slices.ContainsFunc(m.Warnings, func(w Warning) bool { return w.Message.Key == key && m.Source(w.At) == n.Name }) {
		m.Warn(m.span(n), vocab.Say("program.undefined.elsewhere", vocab.Code(n.Name)))
	}
	if module := usualModules[n.Name]; module != "" {
		return &Unknown{Library: module}
	}
	return m.imported("_root_." + n.Name)
}

// mayBeImported reports whether a name might come from a wildcard import or an unknown base class.
func (m *machine) mayBeImported(name string, env *scope) bool {
	for s := env; s != nil; s = s.parent {
		if s.self != nil && objectOf(s.self).open {
			return true
		}
		for _, module := range s.wildcards {
			library, ok := module.(*Unknown)
			if ok && (capitalised(name) || !onlyClasses(library.Library)) {
				return true
			}
		}
	}
	return false
}

// capitalised reports whether a name looks like that of a class or an object.
func capitalised(name string) bool { return strings.IndexFunc(name, unicode.IsUpper) == 0 }

// onlyClasses reports whether a wildcard import of a module brings in no names in lower case.
func onlyClasses(path string) bool {
	if isSparks(path) {
		return !strings.HasSuffix(path, "functions")
	}
	return strings.HasPrefix(path, "java.") && !strings.HasSuffix(path, "Math") ||
		strings.HasPrefix(path, "org.apache.log4j") || strings.HasSuffix(path, "mutable") || strings.HasSuffix(path, "Breaks")
}

func (m *machine) evalImport(n *syntax.Import, env *scope) Value {
	for _, item := range n.Items {
		v := m.importPath(n, item.Path, env)
		if item.As != "*" {
			env.local(item.As).Set(v)
			continue
		}
		if instance, ok := v.(*value.Instance); !ok || instance.Members == nil {
			if library, ok := v.(*Unknown); !ok {
				v = &Unknown{Library: item.Path}
			} else if library.Library == "" {
				v = &Unknown{}
			}
		}
		if !slices.Contains(env.wildcards, v) {
			env.wildcards = append(env.wildcards, v)
		}
	}
	return None{}
}

// importPath follows a path, which in Scala may start at a variable or an object of the program's.
func (m *machine) importPath(n syntax.Node, path string, env *scope) Value {
	first, rest, _ := strings.Cut(path, ".")
	root := env.find(first)
	if !m.language.importsFromValues || root == nil {
		if !strings.Contains(path, ".") {
			return &Unknown{Library: path}
		}
		return m.imported(path)
	}
	v := root.Get()
	for name := range strings.SplitSeq(rest, ".") {
		if _, ok := v.(value.Object); ok && (name == "implicits" || name == "") {
			return &Unknown{Library: "org.apache.spark.implicits"}
		}
		if name != "" {
			if v = m.member(m.newCall(n, n, name, v)); v == nil {
				return &Unknown{}
			}
		}
	}
	return v
}
