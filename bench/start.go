//go:build linux

package main

import (
	"fmt"
	"path"
)

// start times the whole process on a small program.
func (b bench) start() error {
	const runsEachRound = 20
	if err := b.buildCommand(); err != nil {
		return err
	}
	binaries, columns := b.besideRelease("A small program", "From start to exit")
	header(columns...)
	for _, program := range []string{"internal/lang/objc/testdata/memory/weak-zeroing.m", "internal/lang/swift/testdata/programs/lru-cache.swift"} {
		if path.Ext(program) == ".swift" {
			binaries = binaries[:1] // a release may have no Swift
		}
		ms := make([]series, len(binaries))
		for range b.rounds * runsEachRound {
			for i, binary := range binaries {
				r, err := run(binary, "run", program)
				if err != nil {
					return err
				}
				ms[i].add(r.seconds * 1000)
			}
		}
		fmt.Printf("| `hotpage run %s` |%s\n", path.Base(program), cellsBesideRelease(ms, "%.1f ms"))
	}
	return nil
}
