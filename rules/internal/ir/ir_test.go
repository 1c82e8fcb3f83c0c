package ir_test

import (
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/sprague/sprague/rules/internal/ir"
	"github.com/sprague/sprague/rules/internal/ruletest"
	"github.com/sprague/sprague/rules/internal/syntax"
)

func TestRefusalsNameThePlaceAndTheMend(t *testing.T) {
	for text, want := range map[string]string{
		"take prime":                         "1:6: unknown name prime; did you mean primes?",
		"take range(1, 4)":                   "1..3",
		"take abs(1, 2)":                     "abs takes 1 argument(s), not 2",
		"take n(2)":                          "for a product write n*(…)",
		"take 1, 3-5":                        "1:10: this takes less than 1",
		"take 0..3":                          "less than 1",
		"position a, b; take (0, 0)":         "less than 1",
		"take 2, 3 and 5":                    "truth value",
		"take 1, n/2 if n % 2 == 0":          "line of its own",
		"split n/2 for i in 1..3":            "no item uses i",
		"take 1..n except k for k in {1}":    "no item uses k",
		"take d for d in 1..n if d | n":      "divides",
		"take (1, 0), (0, 1)":                "position a, b",
		"split (i, n-i) for i in 1..n-1":     "a position has 1",
		"take i+j for i in 1.. for j in {1}": "upto",
		"move primes":                        "upto",
		"take size(squares)":                 "upto",
		"take 1 + {2}":                       "a set stands where a number is needed",
		"take k for k in 3":                  "a set is needed here",
		"take sum({(1, 2)})":                 "not of tuples",
		"take 1 if (n, n) in {1}":            "compared with 2",
		"move n-1; take last":                "last is known only",
		"let a = b; let b = a; take a":       "defined by itself",
		"param a = n; take a":                "define it with let",
		"state s = n; take 1":                "cannot depend on the position",
		"range m = 1..2; take 1":             "none is called m",
		"octal 0.8G":                         "no digit",
	} {
		_, err := ruletest.Build(text)
		if _, ok := errors.AsType[*syntax.Error](err); !ok || !strings.Contains(err.Error(), want) {
			t.Errorf("%q: got %v, want %q", text, err, want)
		}
	}
}

func TestTypesAreFoundThroughRecursion(t *testing.T) {
	for body, want := range map[string]ir.Type{
		"x > 0 ? f(x - 1) : 1":         {Width: 1},
		"x == 0 ? {} : {x, f(x - 1)}":  {Width: 1, Set: true},
		"(x, 1..3)":                    {Width: 2, Set: true},
		"{k * x for k in primes}":      {Width: 1, Set: true, Endless: true},
		"{k * x for k in 1..} upto 99": {Width: 1, Set: true},
	} {
		got := ruletest.MustBuild(t, "take 1; let f(x) = "+body).Functions[0].Body.Type
		if got != want {
			t.Errorf("%s has the type %+v", body, got)
		}
	}
}

func TestLinesComeApartIntoMoves(t *testing.T) {
	// Each move is written as its clauses, then whether it is a run and reads the position.
	for text, want := range map[string]string{
		"take 1, 2..5":                          "[] false false; [clipped] true false",
		"take {k * k for k in 1.. if k != 3}":   "[endless if] false false",
		"move n - 2 * k for k in 1..n":          "[for] true true",
		"take k except k / 2 for k in 1..9":     "[for] false false",
		"let c = n; take c * k for k in 1..9":   "[for] true true",
		"split i, n - i for i in 1..9":          "[for] true false",
		"split {i for j in 1..2} for i in 1..9": "[for] false false",
	} {
		var moves []string
		for _, move := range ruletest.MustBuild(t, text).Moves {
			var clauses []string
			for _, clause := range move.Clauses {
				clauses = append(clauses, describe(clause))
			}
			moves = append(moves, fmt.Sprint(clauses, move.IsRun(), move.ReadsPosition()))
		}
		got := strings.Join(moves, "; ")
		if got != want {
			t.Errorf("%s: got %s", text, got)
		}
	}
}

func describe(clause ir.Clause) string {
	switch {
	case !clause.IsFor():
		return "if"
	case clause.IsEndless():
		return "endless"
	case clause.Clip != ir.NoSlot:
		return "clipped"
	}
	return "for"
}

func TestFingerprintsSeeTheMovesAlone(t *testing.T) {
	fingerprint := func(text string) string {
		instance := ir.Instance{Rule: ruletest.MustBuild(t, text)}
		return instance.Fingerprint()
	}
	plain := fingerprint("let f(x) = x % 3; take f(k) for k in 1..n")
	renamed := fingerprint("position m; take g(j) for j in 1..m; let unused = 2, g(y) = y mod 3; claim grundy(m) = 0")
	changed := fingerprint("let f(x) = x / 3; take f(k) for k in 1..n")
	if plain != renamed || plain == changed {
		t.Errorf("got\n%s\n%s\n%s", plain, renamed, changed)
	}
}

func TestCodesAreFilledIn(t *testing.T) {
	rule := ruletest.MustBuild(t, "octal 0.?(3?); take 1; octal .?")
	codes, err := rule.Codes("17F")
	got := fmt.Sprint(codes[0], codes[2], ir.Digit(codes[0], 1001), ir.Digit(codes[2], 2))
	if err != nil || got != "{[0 1 3 7] 2 false} {[0 15] 0 false} 7 0" {
		t.Errorf("got %s (%v)", got, err)
	}
	if _, err := rule.Codes("17"); !strings.Contains(fmt.Sprint(err), "sweep") {
		t.Errorf("got %v for a ? that remains", err)
	}
}
