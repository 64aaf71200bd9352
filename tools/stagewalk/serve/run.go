package serve

import (
	"context"
	"fmt"
	"io"
	"net"
	"net/http"
	"time"
)

// stopGrace is how long downloads may go on once the server is told to stop.
const stopGrace = 2 * time.Second

// Run listens at addr, prints the site's address to out, and serves until ctx ends.
func Run(ctx context.Context, addr string, handler http.Handler, out io.Writer) error {
	listener, err := net.Listen("tcp", addr)
	if err != nil {
		return fmt.Errorf("%w; choose another address, such as --addr 127.0.0.1:0 for any free port", err)
	}
	server := &http.Server{
		Handler:        handler,
		ReadTimeout:    10 * time.Second,
		WriteTimeout:   5 * time.Minute, // enough for the WASM over a very slow link
		IdleTimeout:    time.Minute,
		MaxHeaderBytes: 64 << 10,
	}
	fmt.Fprintf(out, "Stagewalk is at http://%s/ (Ctrl+C stops it)\n", browsable(listener.Addr().(*net.TCPAddr)))

	failed := make(chan error, 1)
	go func() { failed <- server.Serve(listener) }()
	select {
	case err := <-failed:
		return err
	case <-ctx.Done():
	}
	grace, cancel := context.WithTimeout(context.Background(), stopGrace)
	defer cancel()
	if server.Shutdown(grace) != nil {
		return server.Close()
	}
	return nil
}

// browsable returns an address that a browser on this machine can open.
func browsable(addr *net.TCPAddr) string {
	if addr.IP.IsUnspecified() {
		return fmt.Sprintf("localhost:%d", addr.Port)
	}
	return addr.String()
}
