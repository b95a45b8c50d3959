// Playground builds hotpage's static site, in which the engine runs as
// WebAssembly in a worker, and serves it on loopback. Run it from a clone:
//
//	go run ./cmd/playground
//	go run ./cmd/playground -out DIR
package main

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"net"
	"net/http"
	"os"
	"os/signal"
	"strconv"
	"syscall"
	"time"
)

func main() {
	out := flag.String("out", "", "write the site to `DIR`, for any static host, and do not serve it")
	port := flag.Int("port", 8080, "serve on this `port` of 127.0.0.1; 0 picks a free one")
	hurry := flag.Bool("quick", false, "compress the engine less, which saves up to two minutes and makes it a larger download")
	flag.Parse()
	if flag.NArg() > 0 {
		flag.Usage()
		os.Exit(2)
	}
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	quality := small
	if *hurry {
		quality = quick
	}
	var err error
	if *out == "" {
		err = serve(ctx, *port, quality)
	} else {
		err = publish(ctx, *out, quality)
		if err == nil {
			fmt.Println("Wrote the playground to", *out)
		}
	}
	stop()
	if err != nil {
		fmt.Fprintln(os.Stderr, "playground:", err)
		os.Exit(1)
	}
}

// publish writes the site to dir.
func publish(ctx context.Context, dir string, quality int) error {
	if err := os.MkdirAll(dir, 0o777); err != nil { // a bad path costs no waiting
		return err
	}
	files, err := build(ctx, quality, func(text string) { fmt.Println(text) })
	if err != nil {
		return err
	}
	if err := writeAll(dir, files); err != nil {
		return err
	}
	fmt.Printf("The site is %.2f MB.\n", float64(size(files))/1e6)
	return nil
}

func size(files map[string][]byte) (total int) {
	for _, data := range files {
		total += len(data)
	}
	return total
}

// serve builds the site in a temporary folder, and serves it until ctx is done.
func serve(ctx context.Context, port, quality int) error {
	listener, err := net.Listen("tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(port)))
	if err != nil {
		return fmt.Errorf("%w; -port picks another port", err)
	}
	defer listener.Close()
	dir, err := os.MkdirTemp("", "hotpage-playground-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(dir)
	if err := publish(ctx, dir, quality); err != nil {
		return err
	}
	fmt.Printf("The playground is at http://%s/ until you press Ctrl-C.\n", listener.Addr())
	server := &http.Server{Handler: http.FileServer(http.Dir(dir)), ReadHeaderTimeout: time.Minute}
	defer context.AfterFunc(ctx, func() { server.Close() })()
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}
