//go:build linux

// Bench measures hotpage beside native runtimes, and how it scales. Run it from
// the root of the checkout, on a quiet machine:
//
//	go run ./bench [-rounds 5] [-only peers|start|search|scale] [-release BINARY]
//
// docs/performance.md explains the method.
package main

import (
	"flag"
	"fmt"
	"os"
	"path/filepath"
)

func main() {
	cache, _ := os.UserCacheDir() // without one, the default is a folder here
	dir := flag.String("dir", filepath.Join(cache, "hotpage-bench"), "where to build")
	rounds := flag.Int("rounds", 5, "how often to measure each figure; the median is shown")
	only := flag.String("only", "", "measure only one part: peers, start, search or scale")
	workload := flag.String("workload", "", "run one scale workload and exit, as the scale part does")
	size := flag.Int("n", 1000, "the size of that workload")
	release := flag.String("release", "", "an earlier build of hotpage, for the start and search parts to measure beside this one")
	flag.Parse()

	var err error
	if *workload != "" {
		err = runWorkload(*workload, *size)
	} else {
		err = bench{*dir, max(*rounds, 1), *release}.measure(*only)
	}
	if err != nil {
		fmt.Fprintln(os.Stderr, "bench:", err)
		os.Exit(1)
	}
}

type bench struct {
	dir     string
	rounds  int
	release string
}

func (b bench) measure(only string) error {
	known := false
	for _, part := range []struct {
		name string
		run  func() error
	}{{"peers", b.peers}, {"start", b.start}, {"search", b.search}, {"scale", b.scale}} {
		if only == "" || only == part.name {
			known = true
			if err := part.run(); err != nil {
				return err
			}
		}
	}
	if !known {
		return fmt.Errorf("there is no part called %q", only)
	}
	return nil
}

func (b bench) path(name string) string { return filepath.Join(b.dir, name) }
