package session

import (
	"fmt"
	"slices"
	"strings"

	"github.com/hotpage-sim/hotpage/internal/words"
)

// maxTyped is the length past which a name is no slip of the finger.
const maxTyped = 100

// Choose returns nil if name is one of the choices, and otherwise an error that suggests the nearest and lists them.
func Choose[S ~string](what string, name S, choices []S) error {
	if slices.Contains(choices, name) {
		return nil
	}
	var names []string
	for _, choice := range choices {
		names = append(names, string(choice))
	}
	return fmt.Errorf("%q is not a %s;%s hotpage has %s", name, what, DidYouMean(string(name), names), words.List(names, "and"))
}

// DidYouMean returns " did you mean NAME?" for the nearest of the names, or "" if none is near.
func DidYouMean(typed string, names []string) string {
	if name := nearest(typed, names); name != "" {
		return " did you mean " + name + "?"
	}
	return ""
}

// nearest returns a name that is a few edits away or, failing that, the shortest that contains what was typed.
func nearest(typed string, names []string) string {
	if len(typed) < 2 || len(typed) > maxTyped || len(names) == 0 {
		return ""
	}
	typed = strings.ReplaceAll(strings.ToLower(typed), "_", "-")
	closest := func(names []string) string {
		return slices.MinFunc(names, func(a, b string) int { return words.Distance(typed, a) - words.Distance(typed, b) })
	}
	if name := closest(names); words.Distance(typed, name) <= max(1, len(typed)/3) {
		return name
	}
	if longer := slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !strings.Contains(name, typed) }); len(longer) > 0 {
		return closest(longer)
	}
	return ""
}
