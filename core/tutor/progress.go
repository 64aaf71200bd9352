package tutor

import "slices"

// Progress is the pages that a learner has finished. It only grows, so two copies merge without
// conflict, and it keeps pages that it does not know, so it outlives changes to the course.
type Progress struct {
	done []string // "lesson/page", sorted
}

// ProgressOf is the inverse of Pages.
func ProgressOf(pages []string) Progress { return Progress{}.Merge(Progress{pages}) }

// Pages lists the finished pages, each as "lesson/page".
func (p Progress) Pages() []string { return slices.Clone(p.done) }

// Merge returns the pages that either has finished.
func (p Progress) Merge(other Progress) Progress {
	done := slices.Concat(p.done, other.done)
	slices.Sort(done)
	return Progress{slices.Compact(done)}
}

// With returns the progress with one more page finished.
func (p Progress) With(lesson *Lesson, page *Page) Progress {
	return p.Merge(Progress{[]string{lesson.ID + "/" + page.ID}})
}

// Has reports whether a page is finished.
func (p Progress) Has(lesson *Lesson, page *Page) bool {
	_, found := slices.BinarySearch(p.done, lesson.ID+"/"+page.ID)
	return found
}

// Len counts the finished pages.
func (p Progress) Len() int { return len(p.done) }

// In counts the finished pages of a lesson.
func (p Progress) In(lesson *Lesson) (finished int) {
	for _, page := range lesson.Pages {
		if p.Has(lesson, page) {
			finished++
		}
	}
	return finished
}

// Resume returns the first page of a lesson that is not finished, or its first page if all are.
func (p Progress) Resume(lesson *Lesson) int {
	return max(0, slices.IndexFunc(lesson.Pages, func(page *Page) bool { return !p.Has(lesson, page) }))
}
