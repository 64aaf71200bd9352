package vocab

import (
	"strconv"
	"strings"
)

// SubjectOf writes a value that stands for a thing, such as "rdd:3" or "partition:3/0".
// For any other value it returns "".
func SubjectOf(value Value) string {
	switch v := value.(type) {
	case RDD:
		return "rdd:" + strconv.Itoa(int(v))
	case Shuffle:
		return "shuffle:" + strconv.Itoa(int(v))
	case Stage:
		return "stage:" + strconv.Itoa(int(v))
	case Job:
		return "job:" + strconv.Itoa(int(v))
	case Task:
		return "task:" + strconv.Itoa(int(v))
	case Line:
		return "line:" + strconv.Itoa(int(v))
	case Partition:
		return "partition:" + strconv.Itoa(v.RDD) + "/" + strconv.Itoa(v.Index)
	case Row:
		return "row:" + string(v)
	case Operator:
		return "operator:" + strconv.Itoa(v.Query) + "/" + strconv.Itoa(v.Plan) + "/" + strconv.Itoa(v.Index)
	case Executor:
		return "executor:" + string(v)
	}
	return ""
}

// ParseSubject is the inverse of SubjectOf. It returns nil for anything else.
func ParseSubject(subject string) Value {
	_, name, _ := strings.Cut(subject, ":")
	first, rest, _ := strings.Cut(name, "/")
	second, third, _ := strings.Cut(rest, "/")
	id, _ := strconv.Atoi(first) // what is no number matches nothing below
	index, _ := strconv.Atoi(second)
	last, _ := strconv.Atoi(third)
	for _, v := range []Value{RDD(id), Shuffle(id), Stage(id), Job(id), Task(id), Line(id), Partition{id, index}, Operator{id, index, last}, Row(name), Executor(name)} {
		if name != "" && SubjectOf(v) == subject {
			return v
		}
	}
	return nil
}
