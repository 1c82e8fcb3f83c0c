package heapsieve_test

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/grundy/internal/testkit"
	"github.com/sprague/sprague/rules"
)

// Package rules compares small tables with the reference. These have several segments, and
// are judged by the values, which another kernel computes.
func TestLosingHeapsAreThoseOfValueZero(t *testing.T) {
	const to = 110_000
	for i, pattern := range []string{
		"take squares; take 3 * k for k in #..70; stop if n < 3", // a run with gaps, which is a near miss
		"take squares; take #..70 if n % 3 == 0; move 0..n / 9 - 1 if n % 100 == 0; require n != 5",
		"take squares; take k * k + # for k in 1..; take k * k + 2 * k for k in 1..; stop if n < 9",
		"take squares if n % 5 != #; move n / 2 if n % 2 == 1; require n != 50000",
		"take primes if n % 7 != #; stop if n in squares",
		"state s = 1; take squares; move (n, 0) if s == 1 and n > #; take primes if s == 0 and n % 3 == 0",
	} {
		t.Run(pattern, func(t *testing.T) {
			t.Parallel()
			random := rand.New(rand.NewPCG(uint64(i), 1))
			rule, err := rules.Load(strings.ReplaceAll(pattern, "#", fmt.Sprint(1+random.IntN(4))))
			testkit.Must(t, err)
			for _, misere := range []bool{false, true} {
				g, err := rule.Game(rules.Settings{Misere: misere})
				testkit.Must(t, err)
				opt := grundy.Options{Checkpoint: filepath.Join(t.TempDir(), "run")}
				losing(t, g, to/3, grundy.Outcomes, opt)
				got, method := losing(t, g, to, grundy.Outcomes, opt)
				want, _ := losing(t, g, to, grundy.Values, grundy.Options{})
				testkit.Equal(t, method, got, want)
				if strings.Contains(method, "with guards") != (i > 0) {
					t.Errorf("the method is %s", method)
				}
			}
		})
	}
}

func losing(t *testing.T, g *rules.Game, to int64, content grundy.Content, opt grundy.Options) ([]int64, string) {
	t.Helper()
	table, err := grundy.Tabulate(t.Context(), g.Game, g.Box(to), content, opt)
	testkit.Must(t, err)
	var heaps []int64
	testkit.Must(t, table.EachLosing(func(p grundy.Position) bool {
		heaps = append(heaps, p[0])
		return true
	}))
	return heaps, table.Method
}
