package tutor

import (
	"bytes"
	"encoding/json"
	"reflect"
	"testing"
)

func TestALessonIsReadWhenItIsUnpacked(t *testing.T) {
	lesson := func(id string) *Lesson {
		return &Lesson{ID: id, Scenarios: map[string]Variants{"one": {Scala: {Program: "Seq(1,\n2)"}}}, Pages: []*Page{{ID: "first", Scenario: "one"}}}
	}
	data := (&Course{Format: Format, Lessons: []*Lesson{lesson("a"), lesson("b")}}).Encode()
	course, err := Load(data)
	if err != nil || !json.Valid(data) {
		t.Fatalf("%v: %s", err, data)
	}
	if err := course.Lesson("b").Unpack(); err != nil || !reflect.DeepEqual(course.Lesson("b"), lesson("b")) {
		t.Errorf("got %+v, %v", course.Lesson("b"), err)
	}
	if a := course.Lesson("a"); a.PageIndex("first") != 0 || a.Scenarios != nil {
		t.Errorf("a lesson that is still packed is %+v", a)
	}
	if _, err := Load(data[:bytes.LastIndex(data, []byte(",\n"))]); err == nil {
		t.Error("a course that lacks a lesson was accepted")
	}
}
