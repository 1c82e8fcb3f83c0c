package study

import (
	"slices"
	"testing"

	"github.com/sprague/sprague/grundy"
)

func TestFindLines(t *testing.T) {
	for _, test := range []struct {
		game      string
		equations []string
		edges     bool
		within    float64
	}{
		{game: "wythoff", equations: []string{"b = φ·a", "b = (1/φ)·a"}, within: 1},
		{game: "maharaja-nim", equations: []string{"b = φ·a", "b = (1/φ)·a"}, within: 4},
		{game: "fraenkel-wythoff", equations: []string{"b = (1+√2)·a", "b = (√2−1)·a"}, within: 1.5},
		{game: "position a, b; take (1.., 0), (0, 1..)", equations: []string{"b = a"}},
		{game: "euclid", equations: []string{"b = φ·a", "b = a", "b = (1/φ)·a"}, edges: true},
		{game: "kiki"},
	} {
		g := mustLoad(t, test.game)
		table, err := grundy.Tabulate(t.Context(), g, g.Box(300), grundy.Outcomes, grundy.Options{})
		if err != nil {
			t.Fatal(err)
		}
		lines, err := FindLines(table)
		if err != nil {
			t.Fatal(err)
		}
		var equations []string
		for i, l := range lines {
			equations = append(equations, l.Equation("a", "b"))
			if l.Edge != test.edges || l.Distance > test.within || Nearest(lines, 100, 100*l.Slope+1) != i {
				t.Errorf("%s: line %d is %+v", test.game, i, l)
			}
		}
		if !slices.Equal(equations, test.equations) {
			t.Errorf("%s: got %q, want %q", test.game, equations, test.equations)
		}
	}
}
