package tutor

import (
	"testing"
)

func TestProgressOutlivesChangesToTheCourse(t *testing.T) {
	lesson := &Lesson{ID: "walk", Pages: []*Page{{ID: "stack"}, {ID: "new"}, {ID: "end"}}}
	progress := ProgressOf([]string{"walk/stack", "gone/page", "walk/stack"})
	if progress.In(lesson) != 1 || progress.Resume(lesson) != 1 {
		t.Fatalf("got %v; want only the first page finished", progress)
	}
	if again := ProgressOf(progress.With(lesson, lesson.Pages[1]).Pages()); again.Len() != 3 || again.Resume(lesson) != 2 {
		t.Errorf("got %v; want two pages of the lesson, and the one that is gone", again)
	}
}
