package study

import (
	"testing"

	"github.com/sprague/sprague/grundy"
)

// Solving and analyzing ask the same planner, so they agree on what is proved.
func TestWhatSolveProvesAnalyzeProves(t *testing.T) {
	const far = 1_000_000_000_000_000_000
	for text, proved := range map[string]bool{
		"position a, b; take (k, k), (k, 0), (0, k) for k in 1..":         true,
		"position a, b; take (k, k), (k, 0), (0, k) for k in 1..; misere": true,
		"position a, b; take (k, k), (k, 0), (0, k) for k in 2..":         false,
		"take 1..1000": true,
		"take 2, 5, 7": true,
		"take squares": false,
	} {
		g, err := load(text)
		if err != nil {
			t.Fatal(err)
		}
		a, err := Analyze(t.Context(), g, g.Box(300), grundy.Options{})
		if err != nil {
			t.Fatal(err)
		}
		part := grundy.Part{Game: g, Position: grundy.Position{far, far / 2}[:g.Heaps()]}
		solver := grundy.NewSolver(grundy.Options{Steps: briefProof})
		solution, err := solver.Solve(t.Context(), []grundy.Part{part}, grundy.Question{})
		if (err == nil) != proved || (a.Losing != nil && a.Losing.Basis == grundy.Proved) != proved {
			t.Errorf("%s: solve gives %v and analyze %+v, want proved %t", text, err, a.Losing, proved)
			continue
		}
		if proved && (a.Losing.Law.Eval(part.Position...) == 0) != solution.Losing {
			t.Errorf("%s: the law and the solution differ at %v", text, part.Position)
		}
	}
}
