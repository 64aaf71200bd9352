package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/stagewalk/stagewalk/tools/stagewalk/course"
)

type checkCmd struct {
	Show bool   `help:"Print each page with its stop, numbers and answers filled in."`
	Dir  string `arg:"" help:"A folder of lessons, or one lesson."`
}

func (*checkCmd) Help() string {
	return `Runs every stop, query, answer, solution and cheat, and compares each translation with the English.

Examples:

	stagewalk check lessons
	stagewalk check --show lessons/05-finding-the-shuffles`
}

func (cmd *checkCmd) Run(c *console) error {
	if _, err := os.ReadDir(cmd.Dir); err != nil {
		return err
	}
	root, options := cmd.Dir, course.CheckOptions{}
	if course.IsLesson(os.DirFS(root)) {
		folder, err := filepath.Abs(root)
		if err != nil {
			return err
		}
		root, options.Only = filepath.Join(root, ".."), filepath.Base(folder)
	}
	var transcript strings.Builder
	if cmd.Show {
		options.Transcript = &transcript
	}
	checked, err := course.Check(os.DirFS(root), options)
	fmt.Fprint(c.out, harmless(transcript.String()))
	if err != nil {
		return c.reportLessons(root, err)
	}
	for _, lesson := range checked.Lessons {
		fmt.Fprintf(c.out, "ok  %2d %s: %d pages\n", lesson.Number, lesson.ID, len(lesson.Pages))
	}
	return nil
}

// reportLessons prints what is wrong with the lessons in a folder, and returns errReported.
func (c *console) reportLessons(dir string, err error) error {
	problems, ok := errors.AsType[course.Problems](err)
	if !ok {
		c.warn(err.Error())
	}
	for _, p := range problems {
		c.report(filepath.Join(dir, p.File), p.Line, 0, p.Text)
	}
	return errReported
}
