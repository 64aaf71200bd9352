package spark

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/stagewalk/stagewalk/core/program/internal/value"
	"github.com/stagewalk/stagewalk/core/vocab"
)

// A storageLevel says how a persisted RDD is kept. PySpark's rows are pickled, so its usual levels are serialised.
type storageLevel struct {
	python                              bool
	disk, memory, offHeap, deserialized bool
	replicas                            int
}

// levelNames lists the members of StorageLevel, for PySpark and for Scala.
var levelNames = map[bool][]string{
	true: strings.Fields(`NONE DISK_ONLY DISK_ONLY_2 DISK_ONLY_3 MEMORY_ONLY MEMORY_ONLY_2 MEMORY_AND_DISK MEMORY_AND_DISK_2 MEMORY_AND_DISK_DESER OFF_HEAP`),
	false: strings.Fields(`NONE DISK_ONLY DISK_ONLY_2 DISK_ONLY_3 MEMORY_ONLY MEMORY_ONLY_2 MEMORY_ONLY_SER MEMORY_ONLY_SER_2
		MEMORY_AND_DISK MEMORY_AND_DISK_2 MEMORY_AND_DISK_SER MEMORY_AND_DISK_SER_2 OFF_HEAP`),
}

// levelNamed reads a name as an RDD holds it. It reports false for the source of a level that is not known.
func levelNamed(name string, python bool) (storageLevel, bool) {
	words := strings.Split(name, "_")
	has := func(word string) bool { return slices.Contains(words, word) }
	replicas, _ := strconv.Atoi(words[len(words)-1])
	l := storageLevel{python: python, offHeap: has("HEAP"), replicas: max(replicas, 1)}
	l.disk, l.memory = has("DISK") || l.offHeap, has("MEMORY") || l.offHeap
	l.deserialized = has("DESER") || has("MEMORY") && !python && !has("SER")
	return l, l.name() == name || name == "NONE"
}

// name is the level as an RDD holds it.
func (l storageLevel) name() (name string) {
	switch {
	case l.offHeap:
		name = "OFF_HEAP"
	case l.memory:
		name = "MEMORY" + pick(l.disk, "_AND_DISK", "_ONLY") + pick(l.python && l.deserialized, "_DESER", "") + pick(!l.python && !l.deserialized, "_SER", "")
	case l.disk:
		name = "DISK_ONLY"
	default:
		return ""
	}
	return name + pick(l.replicas > 1, "_"+strconv.Itoa(l.replicas), "")
}

func pick[T any](condition bool, yes, no T) T {
	if condition {
		return yes
	}
	return no
}

func (storageLevel) TypeName() string                { return "StorageLevel" }
func (storageLevel) Inert(string) bool               { return true }
func (l storageLevel) Equals(other value.Value) bool { return l == other }

func (l storageLevel) Member(c *value.Call) value.Value {
	if c.Name == "description" && !l.python {
		return returns(value.Str(l.Words()))
	}
	return cmp.Or[value.Value](members{
		"useDisk": value.Bool(l.disk), "useMemory": value.Bool(l.memory), "useOffHeap": value.Bool(l.offHeap),
		"deserialized": value.Bool(l.deserialized), "replication": value.Int(l.replicas), "isValid": value.Bool(l.disk || l.memory),
	}[c.Name], &value.Unknown{})
}

func (l storageLevel) Words() string {
	return pick(l.disk, "Disk ", "") + pick(l.memory, "Memory ", "") + pick(l.offHeap, pick(l.python, "OffHeap ", "(off heap) "), "") +
		pick(l.deserialized, "Deserialized ", "Serialized ") + strconv.Itoa(l.replicas) + "x Replicated"
}

func (l storageLevel) Print(*value.Call) string {
	if l.python {
		flag := func(set bool) string { return pick(set, "True", "False") }
		return fmt.Sprintf("StorageLevel(%s, %s, %s, %s, %d)", flag(l.disk), flag(l.memory), flag(l.offHeap), flag(l.deserialized), l.replicas)
	}
	return "StorageLevel(" + pick(l.disk, "disk, ", "") + pick(l.memory, "memory, ", "") + pick(l.offHeap, "offheap, ", "") +
		pick(l.deserialized, "deserialized, ", "") + strconv.Itoa(l.replicas) + " replicas)"
}

// storageLevels is the class, or in Scala its companion.
type storageLevels struct{ python bool }

func (storageLevels) TypeName() string        { return "StorageLevel" }
func (storageLevels) Inert(string) bool       { return true }
func (s storageLevels) MemberNames() []string { return levelNames[s.python] }

func (s storageLevels) named(name string) value.Value {
	if level, _ := levelNamed(name, s.python); slices.Contains(levelNames[s.python], name) {
		return level
	}
	return nil
}

func (s storageLevels) Member(c *value.Call) value.Value {
	switch level := s.named(c.Name); {
	case level != nil:
		return level
	case c.Name == "apply":
		return value.Method(s.fromFlags)
	case c.Name == "fromString" && !s.python:
		return value.Method(func(c *value.Call) value.Value { return cmp.Or[value.Value](s.named(keyOf(c)), &value.Unknown{}) })
	case s.python && slices.Contains(levelNames[false], c.Name):
		text := value.Str("type object 'StorageLevel' has no attribute '" + c.Name + "'")
		explained := vocab.Say("operators.noSerializedLevel", vocab.Code(c.Name), vocab.Code(strings.Replace(c.Name, "_SER", "", 1)))
		c.Raise(c.NameSpan, &value.Exception{Class: "AttributeError", Args: []value.Value{text}, Explained: explained})
	case c.Name != strings.ToUpper(c.Name):
		return &value.Unknown{}
	}
	return nil
}

// fromFlags makes a level of its parts. Scala may leave out the third, for memory off the heap.
func (s storageLevels) fromFlags(c *value.Call) value.Value {
	var flags []bool
	l := storageLevel{python: s.python, replicas: 1}
	for _, arg := range c.Args {
		if flag, isFlag := arg.Value.(value.Bool); isFlag && arg.Name == "" {
			flags = append(flags, bool(flag))
		} else if n, isCount := arg.Value.(value.Int); isCount && 0 < n && n < 40 {
			l.replicas = int(n)
		} else {
			return &value.Unknown{}
		}
	}
	if len(flags) != 3 && len(flags) != 4 {
		return &value.Unknown{}
	}
	l.disk, l.memory, l.offHeap, l.deserialized = flags[0], flags[1], len(flags) == 4 && flags[2], flags[len(flags)-1]
	return l
}
