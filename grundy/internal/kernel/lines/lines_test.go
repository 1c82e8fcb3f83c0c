package lines_test

import (
	"context"
	"errors"
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"testing"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/grundy/internal/testkit"
	"github.com/sprague/sprague/rules"
)

// Package rules compares many small variants with the reference. These tables are large
// enough for wide cells, bags, bands and rows of several words. The search judges them.

// A trial is a rule, whose # stands for a small random number, with the largest heaps of its box.
type trial struct {
	text string
	most []int64
}

func trials() []trial {
	const wythoff = "position a, b; take (k, 0), (0, k), (k, k) for k in 1..; "
	return []trial{
		{text: wythoff + "stop if a + b <= #", most: []int64{270, 300}},
		{text: wythoff + "require (a + 2 * b) % (# + 3) != 1; take (#, 2) if a > b", most: []int64{260, 280}},
		{text: wythoff + "state s = 1; move (a, b, 0) if s == 1 and gcd(a, b) != #", most: []int64{260, 70}},
		{text: "position a, b; take (k, 0), (k, k) for k in 1..20 + #; take (0, k) for k in 2..70", most: []int64{150, 200}},
		{text: "position a, b; take (k, 0) for k in 1..b / #; take (0, k) for k in 1..a / 2", most: []int64{150, 200}},
		{text: "position a, b; move (t, min(b, t + #)) for t in 0..a - 1; take (0, 1)", most: []int64{150, 200}},
		{text: "position a, b; take (i, j) for i in 0..a for j in 0..b if i <= # * j <= 9 * i", most: []int64{30, 70}},
		{text: "position a, b; take (k, 0), (0, k), (k, 2 * k) for k in squares if a != #", most: []int64{90, 200}},
		{text: "position a, b; take (# * k + k, -k), (-k, 2 * k) for k in 1..", most: []int64{50, 50}},
		{text: "move n / (# + 2)..n - 1 if n % 2 == 0; take 1..n / 2 if n % 2 == 1", most: []int64{5000}},
		{text: "take squares; take 1..n / 4; require n != # * 100", most: []int64{4000}},
		{text: "state s = 1; take primes if n % 7 != #; move (n - k, 0) for k in squares upto n", most: []int64{2500}},
	}
}

// load gives a game twice: as it is, and without its shape.
func (c trial) load(t *testing.T, random *rand.Rand, misere bool) (g, searched *grundy.Game, box grundy.Box) {
	t.Helper()
	rule, err := rules.Load(strings.ReplaceAll(c.text, "#", fmt.Sprint(1+random.IntN(4))))
	testkit.Must(t, err)
	bound, err := rule.Game(rules.Settings{Misere: misere})
	testkit.Must(t, err)
	box = bound.Box(0)
	for i, most := range c.most {
		box[i].Max = most
	}
	shapeless := *bound.Game
	shapeless.Shape = nil
	return bound.Game, &shapeless, box
}

func entries(t *testing.T, g *grundy.Game, box grundy.Box, content grundy.Content, opt grundy.Options) []int64 {
	t.Helper()
	table, err := grundy.Tabulate(t.Context(), g, box, content, opt)
	testkit.Must(t, err)
	if g.Shape != nil && strings.Contains(table.Method, "search") {
		t.Fatalf("the method is %s", table.Method)
	}
	var all []int64
	testkit.Must(t, table.Each(func(_ grundy.Position, entry int64) bool {
		all = append(all, entry)
		return true
	}))
	return all
}

func TestWorkersAgreeWithTheSearch(t *testing.T) {
	for i, c := range trials() {
		t.Run(c.text, func(t *testing.T) {
			t.Parallel()
			random := rand.New(rand.NewPCG(uint64(i), 1))
			for _, misere := range []bool{false, true} {
				g, searched, box := c.load(t, random, misere)
				want := entries(t, searched, box, grundy.Values, grundy.Options{})
				testkit.Equal(t, "values", entries(t, g, box, grundy.Values, grundy.Options{Workers: 2}), want)
				for i, value := range want {
					want[i] = min(value, 1)
				}
				testkit.Equal(t, "outcomes", entries(t, g, box, grundy.Outcomes, grundy.Options{}), want)
			}
		})
	}
}

func TestAnInterruptedTableIsResumed(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for _, c := range []struct {
		trial
		content grundy.Content
	}{
		{trial: trial{text: trials()[0].text, most: []int64{600, 300}}, content: grundy.Values},
		{trial: trial{text: trials()[3].text, most: []int64{3000, 300}}, content: grundy.Outcomes},
		{trial: trial{text: trials()[9].text, most: []int64{200_000}}, content: grundy.Values},
	} {
		g, _, box := c.load(t, random, false)
		ctx, cancel := context.WithCancel(t.Context())
		opt := grundy.Options{Checkpoint: filepath.Join(t.TempDir(), "run"), Workers: 1}
		opt.Progress = func(done, _ int64) {
			if done > 0 {
				cancel()
			}
		}
		if _, err := grundy.Tabulate(ctx, g, box, c.content, opt); !errors.Is(err, context.Canceled) {
			t.Fatalf("%s is not interrupted (%v)", c.text, err)
		}
		opt.Progress = nil
		testkit.Equal(t, c.text, entries(t, g, box, c.content, opt), entries(t, g, box, c.content, grundy.Options{}))
		cancel()
	}
}
