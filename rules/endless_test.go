package rules_test

import (
	"errors"
	"strings"
	"testing"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/rules"
	"github.com/sprague/sprague/rules/internal/ruletest"
)

// optionsOf lists the options of a position with either evaluator, in few steps.
func optionsOf(t *testing.T, text string, reference bool, p grundy.Position) ([]string, error) {
	t.Helper()
	game := must(must(rules.Parse("rule", []byte(text)))(t).Game(rules.Settings{Reference: reference}))(t)
	left := int64(3_000_000)
	game.Meter(func(steps, _ int64) error {
		left -= steps
		if left < 0 {
			return errors.New("too many steps")
		}
		return nil
	})
	return ruletest.List(game.Moves, p...)
}

func TestForThatCannotEndIsRefusedAtOnce(t *testing.T) {
	for text, p := range map[string]grundy.Position{
		"move n/p for p in primes if n % p == 0":                    {12},
		"move n/s for s in squares if n % s == 0":                   {12},
		"move n/(k*k) for k in 2..":                                 {12},
		"move n/2**k for k in 1..":                                  {12},
		"take min(k*k, 9) for k in 1..":                             {9},
		"take min(3**k, 9) for k in 1..":                            {9},
		"take min(p, n) for p in primes":                            {12},
		"take min(p, 30000) for p in primes":                        {30000},
		"take n/2 for p in primes if n % p == 0":                    {12},
		"take {min(k*k, 9) for k in 1..}":                           {12},
		"take min(k, n) for k in {j*j + 1 for j in 1..}":            {12},
		"position a, b; move (a/p, b) for p in primes if b % p > 0": {12, 5},
	} {
		for _, reference := range []bool{false, true} {
			_, err := optionsOf(t, text, reference, p)
			fault, ok := errors.AsType[*rules.Error](err)
			if !ok || fault.Column == 0 || !strings.Contains(fault.Message, "primes upto n") {
				t.Errorf("%s, reference %t: got %v, want a place and the mend", text, reference, err)
			}
		}
	}
}

func TestForThatEndsLateIsNotRefused(t *testing.T) {
	cases := []struct {
		rule          string
		heap, options int64
	}{
		{"stop if n < 2; move n/p for p in primes upto n if n % p == 0", 12, 2},
		{"move n/p for p in powers(2) if p > 1", 12, 4},
		{"take min(k*k, 9) for k in 1..", 8, 2},
		{"take k/1000 for k in 1..", 20, 20},
		{"take bitlen(k) for k in 1..", 13, 13},
		{"take k**5 for k in 1..", 6200 * 6200 * 6200 * 6200 * 6200, 6200},
		{"take (p % 2 == 1 or p == 2 ? p : 1) for p in primes", 10_000, 1229},
		{"take p / (p % 2 + (p == 2)) for p in primes", 10_000, 1229},
	}
	for _, c := range cases {
		for _, reference := range []bool{false, true} {
			options, err := optionsOf(t, c.rule, reference, grundy.Position{c.heap})
			if err != nil || int64(len(options)) != c.options {
				t.Errorf("%s, reference %t: got %d options (%v), want %d",
					c.rule, reference, len(options), err, c.options)
			}
		}
	}
}
