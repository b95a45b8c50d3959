//go:build linux

package main

import "fmt"

// besideRelease returns the commands to time, this build first, and the columns of their table.
func (b bench) besideRelease(columns ...string) (binaries, all []string) {
	if b.release == "" {
		return []string{b.path("hotpage")}, columns
	}
	return []string{b.path("hotpage"), b.release}, append(columns, "The release", "Ratio")
}

// cellsBesideRelease returns the end of a row: this build's figure and, if there is one, the release's and their ratio.
func cellsBesideRelease(figures []series, format string) (cells string) {
	for _, figure := range figures {
		cells += fmt.Sprintf(" "+format+" |", figure.median())
	}
	if len(figures) > 1 {
		cells += fmt.Sprintf(" %.2f |", figures[0].over(figures[1]).median())
	}
	return cells
}
