package syntax

import (
	"cmp"
	"fmt"
	"strings"
)

const (
	// maxMisspelt is the most bytes of a name that is worth comparing with others.
	maxMisspelt = 64
	// A misspelling has about one slip in lettersPerSlip. With more than maxSlips it is another word.
	lettersPerSlip = 3
	maxSlips       = 3
)

// Suggest is "; did you mean x?" for the name nearest to a wrong one, or empty
// if none is near. Words that both have do not make the rest any nearer, so
// powers-of-ten is no misspelling of powers-of-two.
func Suggest(wrong string, names []string) string {
	if len(wrong) > maxMisspelt {
		return ""
	}
	best := ""
	fewest := maxSlips + 1
	for _, name := range names {
		typed, meant := differingLetters(Words(wrong), Words(name))
		slips := distance(typed, meant)
		if slips < fewest && slips <= (len(typed)+1)/lettersPerSlip {
			best = name
			fewest = slips
		}
	}
	if best == "" {
		return ""
	}
	return fmt.Sprintf("; did you mean %s?", best)
}

// Words takes a name apart, in lower case and without apostrophes.
func Words(name string) []string {
	name = strings.NewReplacer("'", "", "’", "").Replace(strings.ToLower(name))
	return strings.FieldsFunc(name, func(r rune) bool { return r == '-' || r == '_' || r == ' ' })
}

// differingLetters gives the letters of two names, without the words at either end that they share.
func differingLetters(a, b []string) (ofA, ofB []rune) {
	for len(a) > 0 && len(b) > 0 && a[0] == b[0] {
		a = a[1:]
		b = b[1:]
	}
	for len(a) > 0 && len(b) > 0 && a[len(a)-1] == b[len(b)-1] {
		a = a[:len(a)-1]
		b = b[:len(b)-1]
	}
	return []rune(strings.Join(a, "")), []rune(strings.Join(b, ""))
}

// suggestStatement is the hint for a word that starts no statement.
func suggestStatement(word string) string {
	switch word {
	case "remove", "subtract":
		return "; did you mean take?"
	case "loopy":
		return "; did you mean play loopy?"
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
