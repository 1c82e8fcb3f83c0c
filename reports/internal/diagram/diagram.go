// Package diagram draws the automaton of a certificate.
//
// The layout is Sugiyama's. The states stand in columns, by their distance from the start, and
// between two such columns is one for labels. An arrow has a slot of its own in each column that
// it crosses, and its label in one of them. The slots of a column do not overlap, so no label
// meets another or a state. Arrows climb and cross in the gaps between the columns.
package diagram

import (
	"fmt"
	"io"
	"maps"
	"math"
	"slices"
	"strings"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/reports/internal/escape"
	"github.com/sprague/sprague/reports/internal/phrase"
)

// An Automaton starts in state 0, from which all others are reached.
type Automaton struct {
	// Caption says what the letters mean.
	Title, Caption string
	Accepts        []bool
	Arrows         []Arrow
}

// An Arrow stands for all the transitions from one state to another.
type Arrow struct {
	From, To int
	Letters  []string
}

// New merges the parallel transitions of a certificate's automaton.
func New(c *grundy.Certificate) Automaton {
	a := Automaton{
		Title:   phrase.Proved(c),
		Caption: fmt.Sprintf("Digits of %s, most significant first, in %s", letter(c.Tracks), phrase.Numeration(c)),
	}
	for state := range c.States {
		a.Accepts = append(a.Accepts, c.Accepts(state))
		letters := map[int][][]int{}
		for digits, target := range c.Transitions(state) {
			letters[target] = append(letters[target], digits)
		}
		for _, target := range slices.Sorted(maps.Keys(letters)) {
			arrow := Arrow{From: state, To: target}
			slices.SortFunc(letters[target], slices.Compare)
			for _, digits := range letters[target] {
				arrow.Letters = append(arrow.Letters, letter(digits))
			}
			a.Arrows = append(a.Arrows, arrow)
		}
	}
	return a
}

// letter writes one part as 1, and several as [0,1].
func letter[Part int | string](parts []Part) string {
	words := make([]string, len(parts))
	for i, part := range parts {
		words[i] = fmt.Sprint(part)
	}
	if len(words) == 1 {
		return words[0]
	}
	return "[" + strings.Join(words, ",") + "]"
}

// lines sets the letters in a block that is neither very wide nor very high.
func (a Arrow) lines() (lines []string) {
	// A line is about as high as so many characters are wide, and a block is to be wider than high.
	const charactersPerLine = 4
	perLine := math.Sqrt(float64(charactersPerLine*len(a.Letters)) / float64(len(a.Letters[0])+1))
	for letters := range slices.Chunk(a.Letters, max(int(math.Round(perLine)), 1)) {
		lines = append(lines, strings.Join(letters, ", "))
	}
	return lines
}

// A SourceWriter writes an automaton for another program to lay out.
type SourceWriter func(w io.Writer, a Automaton) error

// DOT is the SourceWriter for Graphviz.
func DOT(w io.Writer, a Automaton) error {
	var b strings.Builder
	b.WriteString("digraph automaton {\n")
	fmt.Fprintf(&b, "  label=%s;\n", escape.DOT(a.Title+". "+a.Caption))
	b.WriteString("  labelloc=t;\n  rankdir=LR;\n  node [shape=circle];\n  start [shape=point];\n  start -> 0;\n")
	for state, accepts := range a.Accepts {
		if accepts {
			fmt.Fprintf(&b, "  %d [shape=doublecircle];\n", state)
		}
	}
	for _, arrow := range a.Arrows {
		fmt.Fprintf(&b, "  %d -> %d [label=\"%s\"];\n", arrow.From, arrow.To, strings.Join(arrow.lines(), `\n`))
	}
	b.WriteString("}\n")
	_, err := io.WriteString(w, b.String())
	return err
}
