package main

import "github.com/stagewalk/stagewalk/tools/stagewalk/site"

type buildCmd struct {
	Lessons string `placeholder:"DIR" help:"Use the lessons in this folder instead of the built-in course."`
	Out     string `arg:"" help:"The folder to write."`
}

func (*buildCmd) Help() string {
	return `Examples:

	stagewalk build public
	stagewalk build --lessons my-course public`
}

func (cmd *buildCmd) Run(c *console) error {
	files, err := assembleSite(cmd.Lessons)
	if err != nil {
		return c.reportLessons(cmd.Lessons, err)
	}
	return site.Write(cmd.Out, files)
}
