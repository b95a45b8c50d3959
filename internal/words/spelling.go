package words

import "strings"

// Distance counts the insertions, deletions, replacements and swaps of neighbours that turn a into b.
func Distance(a, b string) int {
	d := make([][]int, len(a)+1)
	for i := range d {
		d[i] = make([]int, len(b)+1)
		for j := range d[i] {
			switch {
			case i == 0 || j == 0:
				d[i][j] = i + j
			case a[i-1] == b[j-1]:
				d[i][j] = d[i-1][j-1]
			default:
				d[i][j] = 1 + min(d[i-1][j], d[i][j-1], d[i-1][j-1])
				if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
					d[i][j] = min(d[i][j], d[i-2][j-2]+1)
				}
			}
		}
	}
	return d[len(a)][len(b)]
}

// IsSlip reports whether typed is most likely a misspelling of name. Names that differ
// as neighbours often do (item and items, queue1 and queue2, user and User) are not.
func IsSlip(typed, name string) bool {
	const shortest, longest = 5, 100
	length := max(len(typed), len(name))
	switch {
	case length < shortest || length > longest || min(len(typed), len(name)) < length-1 || typed[0] != name[0]:
		return false
	case stem(typed) == stem(name):
		return false
	}
	return Distance(typed, name) == 1
}

// stem drops what tells one of a series from the next: a plural's s, a number, or a last capital.
func stem(name string) string {
	return strings.TrimRightFunc(strings.TrimSuffix(name, "s"), func(r rune) bool { return '0' <= r && r <= '9' || 'A' <= r && r <= 'Z' })
}
