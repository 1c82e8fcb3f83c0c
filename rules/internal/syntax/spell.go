package syntax

import (
	"cmp"
	"fmt"
	"strings"
)

// maxMisspelt is the most bytes of a name that is worth comparing with others.
const maxMisspelt = 64

// Suggest is "; did you mean x?" for the name nearest to a wrong one, or empty
// if none is near.
func Suggest(wrong string, names []string) string {
	if len(wrong) > maxMisspelt {
		return ""
	}
	best := ""
	allowed := (len([]rune(wrong)) + 1) / 3 // about one slip in three letters
	for _, name := range names {
		slips := distance([]rune(strings.ToLower(wrong)), []rune(strings.ToLower(name)))
		if slips <= allowed {
			best = name
			allowed = slips - 1
		}
	}
	if best == "" {
		return ""
	}
	return fmt.Sprintf("; did you mean %s?", best)
}

// suggestStatement is the hint for a word that starts no statement.
func suggestStatement(word string) string {
	switch word {
	case "remove", "subtract":
		return "; did you mean take?"
	case "def":
		return "; a rule in Starlark is a file that ends in .star, and here a function is let f(x) = …"
	}
	const general = "; a statement starts with a keyword such as take, move, split, octal, param or position, " +
		"and a comment with #"
	return cmp.Or(Suggest(word, Keywords()), general)
}

// distance counts insertions, deletions, replacements and swaps of neighbours.
func distance(a, b []rune) int {
	d := make([][]int, len(a)+1)
	for i := range d {
		d[i] = make([]int, len(b)+1)
		for j := range d[i] {
			if i == 0 || j == 0 {
				d[i][j] = i + j
				continue
			}
			d[i][j] = min(d[i-1][j], d[i][j-1], d[i-1][j-1]) + 1
			if a[i-1] == b[j-1] {
				d[i][j] = d[i-1][j-1]
			} else if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				d[i][j] = min(d[i][j], d[i-2][j-2]+1)
			}
		}
	}
	return d[len(a)][len(b)]
}
