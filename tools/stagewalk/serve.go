package main

import (
	"context"
	"io/fs"
	"os"
	"os/signal"
	"syscall"

	"github.com/stagewalk/stagewalk/tools/stagewalk/serve"
)

type serveCmd struct {
	Addr    string `default:"127.0.0.1:8080" placeholder:"HOST:PORT" help:"Where to listen (${default}). Port 0 takes any free port."`
	Lessons string `placeholder:"DIR" help:"Use the lessons in this folder, and reload the page when they change."`
}

func (*serveCmd) Help() string {
	return `Examples:

	stagewalk serve
	stagewalk serve --addr :8080          let the whole classroom connect
	stagewalk serve --lessons my-course   while writing lessons`
}

func (cmd *serveCmd) Run(c *console) error {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()

	build := func() (fs.FS, error) { return assembleSite(cmd.Lessons) }
	files, err := build()
	if err != nil {
		return c.reportLessons(cmd.Lessons, err)
	}
	handler := serve.Handler(files)
	if cmd.Lessons != "" {
		handler = serve.Live(ctx, files, []string{cmd.Lessons}, build, func(err error) { _ = c.reportLessons(cmd.Lessons, err) })
	}
	return serve.Run(ctx, cmd.Addr, handler, c.out)
}
