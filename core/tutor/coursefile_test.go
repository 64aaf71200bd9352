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

func TestASkimmedGlossaryIsReadATermAtATime(t *testing.T) {
	term := func(id string) Term {
		return Term{ID: id, Name: Label{"en": id}, Meaning: Words{"en": {{Text: "what " + id + " means"}}}}
	}
	glossary := []Term{term("stage"), term("task")}
	data := (&Course{Format: Format, Glossary: glossary}).Encode()
	if loaded, err := Load(data); err != nil || !reflect.DeepEqual(loaded.Glossary, glossary) {
		t.Errorf("Load gave %+v, %v", loaded, err)
	}
	skimmed, err := Skim(data)
	if err != nil {
		t.Fatal(err)
	}
	if got, _ := skimmed.Term("task"); !reflect.DeepEqual(got, term("task")) {
		t.Errorf("got the term %+v", got)
	}
	if unread := skimmed.Glossary[0]; unread.Meaning != nil {
		t.Errorf("%s was read before it was asked for", unread.ID)
	}
}
