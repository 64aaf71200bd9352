package logreport

import "github.com/stagewalk/stagewalk/core/vocab"

// These tags come before a value on the wire.
const (
	nothing = iota
	rddTag
	stageTag
	jobTag
	taskTag
	numberTag
	bytesTag
	durationTag
	executorTag
	textTag
	codeTag
	listTag
	messageTag
)

// flatten splits a value into its tag and whichever of a number, a text and a list it has.
func flatten(value vocab.Value) (tag int, n int64, text string, items []vocab.Value) {
	switch v := value.(type) {
	case vocab.RDD:
		tag, n = rddTag, int64(v)
	case vocab.Stage:
		tag, n = stageTag, int64(v)
	case vocab.Job:
		tag, n = jobTag, int64(v)
	case vocab.Task:
		tag, n = taskTag, int64(v)
	case vocab.Number:
		tag, n = numberTag, int64(v)
	case vocab.Bytes:
		tag, n = bytesTag, int64(v)
	case vocab.Duration:
		tag, n = durationTag, int64(v)
	case vocab.Executor:
		tag, text = executorTag, string(v)
	case vocab.Text:
		tag, text = textTag, string(v)
	case vocab.Code:
		tag, text = codeTag, string(v)
	case vocab.List:
		tag, items = listTag, v
	case vocab.Message:
		tag, text, items = messageTag, v.Key, v.Args
	}
	return tag, n, text, items
}

func assemble(tag int, n int64, text string, items []vocab.Value) vocab.Value {
	switch tag {
	case rddTag:
		return vocab.RDD(n)
	case stageTag:
		return vocab.Stage(n)
	case jobTag:
		return vocab.Job(n)
	case taskTag:
		return vocab.Task(n)
	case numberTag:
		return vocab.Number(n)
	case bytesTag:
		return vocab.Bytes(n)
	case durationTag:
		return vocab.Duration(n)
	case executorTag:
		return vocab.Executor(text)
	case textTag:
		return vocab.Text(text)
	case codeTag:
		return vocab.Code(text)
	case listTag:
		return vocab.List(items)
	case messageTag:
		return vocab.Message{Key: text, Args: items}
	}
	return nil
}

func (w *wire) value(value *vocab.Value) {
	tag, n, text, items := flatten(*value)
	switch tag = w.carry(tag); {
	case tag < executorTag:
		number(w, &n)
	case tag < listTag:
		w.text(&text)
	default:
		message := vocab.Message{Key: text, Args: items}
		w.message(&message)
		text, items = message.Key, message.Args
	}
	if w.reading {
		*value = assemble(tag, n, text, items)
	}
}

func (w *wire) message(m *vocab.Message) {
	w.text(&m.Key)
	list(w, &m.Args, w.value)
}
