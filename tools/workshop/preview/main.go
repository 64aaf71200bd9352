// Preview serves the site straight from the checkout. When a source file is
// saved, it builds the site again and reloads the page.
//
//	go run ./tools/workshop/preview [-addr HOST:PORT]
//	go run ./tools/workshop/preview -o DIR    write the site instead
package main

import (
	"context"
	"flag"
	"fmt"
	"io/fs"
	"os"
	"os/signal"
	"syscall"

	"github.com/stagewalk/stagewalk/tools/stagewalk/serve"
	"github.com/stagewalk/stagewalk/tools/stagewalk/site"
	"github.com/stagewalk/stagewalk/tools/workshop/internal/bundle"
)

func main() {
	addr := flag.String("addr", "127.0.0.1:8080", "listen at `HOST:PORT`")
	out := flag.String("o", "", "write the site to `DIR` and stop")
	flag.Parse()
	if err := run(*addr, *out); err != nil {
		complain(err)
		os.Exit(1)
	}
}

func complain(err error) {
	fmt.Fprintln(os.Stderr, "preview:", err)
}

func run(addr, out string) error {
	checkout, err := bundle.Find()
	if err != nil {
		return err
	}
	build := func() (fs.FS, error) {
		parts, err := checkout.Parts()
		if err != nil {
			return nil, err
		}
		return site.Assemble(parts, nil)
	}
	files, err := build()
	if err != nil {
		return err
	}
	if out != "" {
		return site.Write(out, files)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	sources := []string{checkout.Path("core"), checkout.Path("wasm"), checkout.Path("static"), checkout.Path("lessons")}
	return serve.Run(ctx, addr, serve.Live(ctx, files, sources, build, complain), os.Stdout)
}
