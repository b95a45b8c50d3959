//go:build linux

package main

import (
	"fmt"
	"path"
)

// search times random schedules of the lock-orders lesson on one core and on two.
func (b bench) search() error {
	binary, err := b.buildTests("stress")
	if err != nil {
		return err
	}
	var rates [2]series
	for range b.rounds {
		for i := range rates {
			ns, err := nanoseconds(binary, "RandomSchedules", fmt.Sprint("-test.cpu=", i+1))
			if err != nil {
				return err
			}
			rates[i].add(1e9 / ns)
		}
	}
	header("Search", "One core", "Two cores", "Ratio")
	fmt.Printf("| Random schedules of `lock-orders` a second | %.0f | %.0f | %.2f |\n",
		rates[0].median(), rates[1].median(), rates[1].over(rates[0]).median())
	return b.searchInterpreted()
}

// searchInterpreted times the command on Objective-C programs, by processor time, so that a busy machine matters less.
func (b bench) searchInterpreted() error {
	if err := b.buildCommand(); err != nil {
		return err
	}
	binaries, columns := b.besideRelease("Random schedules a second, on one core", "This build")
	header(columns...)
	for _, program := range []struct {
		target string
		runs   int
	}{{"objc-lock-orders", lessonRuns}, {"bench/testdata/buried-cache-bug.m", 4_000}} {
		rates := make([]series, len(binaries))
		for range b.rounds {
			for i, binary := range binaries {
				rate, err := schedulesASecond(binary, program.target, program.runs)
				if err != nil {
					return err
				}
				rates[i].add(rate)
			}
		}
		fmt.Printf("| `%s` |%s\n", path.Base(program.target), cellsBesideRelease(rates, "%.0f"))
	}
	return b.searchSwift()
}

// searchSwift times one lesson in both languages.
func (b bench) searchSwift() error {
	var swift, objc series
	for range b.rounds {
		for lesson, rates := range map[string]*series{"swift-lock-orders": &swift, "objc-lock-orders": &objc} {
			rate, err := schedulesASecond(b.path("hotpage"), lesson, lessonRuns)
			if err != nil {
				return err
			}
			rates.add(rate)
		}
	}
	header("Random schedules a second, on one core", "Swift", "Objective-C", "Times as slow")
	fmt.Printf("| `swift-lock-orders` and its twin | %.0f | %.0f | %.2f |\n", swift.median(), objc.median(), objc.over(swift).median())
	return nil
}

const lessonRuns = 40_000

func schedulesASecond(binary, target string, runs int) (float64, error) {
	// Ignoring the buried bug keeps the exit code at 0, and leaves out the time that explaining it takes.
	r, err := run(binary, "explore", target, "--strategy=random", "--jobs=1", "--ignore=assertion", fmt.Sprint("--runs=", runs))
	if err != nil {
		return 0, err
	}
	return float64(runs) / r.cpuSeconds, nil
}
