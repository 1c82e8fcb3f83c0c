package star_test

import (
	"strings"
	"testing"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/rules/internal/star"
	"github.com/sprague/sprague/rules/internal/syntax"
)

// firstFault reads a file and computes its first heaps.
func firstFault(t *testing.T, text string) error {
	t.Helper()
	if _, err := star.Parse(syntax.NewSource("g.star", []byte(text))); err != nil {
		return err
	}
	_, err := tabulate(t.Context(), bind(t, text, 1), 2)
	return err
}

func TestSlipsOfPythonGetTheirMend(t *testing.T) {
	for body, want := range map[string]string{
		"return [k for k in {1, 3}]":     "set([1, 3, 4])",
		"return {k for k in p}":          "set([x for",
		"return [2**p[0]]":               "1 << k",
		"return [sum(p)]":                "for loop",
		"import math":                    "cannot import",
		"return [math.isqrt(4)]":         "cannot import",
		`print(f"{p}")`:                  "no f-strings",
		"return [p[0] / 2]":              "write //",
		"return range(p[0] / 2)":         "write //",
		"return [p[1 / 2]]":              "write //",
		"yield p":                        "append to a list",
		"return list(k for k in p)":      "no generators",
		"return [] if p is None else []": "== None",
		"if p is not None: pass":         "== None",
		"if p = 1: pass":                 "== to compare",
		"return 1 <= p[0] <= 3":          "no chains",
		"pass":                           "return []",
		"return p[0] - 1":                "in a list",
		"return [p - 1]":                 "(at 0); a position is a tuple",
		"return [] if p > 0 else []":     "a position is a tuple",
		"return [[p, p]]":                "one flat list",
		"return [None]":                  "leave out",
		"p[0] -= 1":                      "q = list(p)",
		"list(p).sort()":                 "sorted(x)",
		"return [p + [1]]":               "one type",
		"x: int = 3":                     "annotations",
		"return [1_000]":                 "without _",
		"global seen":                    "cannot change a global",
		"seen[p] = 1":                    "cannot change a global",
		"count += 1":                     "cannot change a global",
	} {
		text := "seen = {}\ncount = 0\ndef moves(p):\n  " + body
		checkFault(t, text, firstFault(t, text), want)
	}
}

func TestOtherFaultsGetNoMend(t *testing.T) {
	for _, line := range []string{`x = ) # it is {1}`, `x = "it is" 3`, `x = {1: 2, 3}`, `x = summit`} {
		err := firstFault(t, line)
		if err == nil || strings.Contains(err.Error(), ";") {
			t.Errorf("%s: got %v", line, err)
		}
	}
}

func TestClaimThatReturnsText(t *testing.T) {
	text := noMoves + "def losing(p): return \"N\"\ndef grundy(p): return \"N\""
	g := bind(t, text, 1)
	_, err := g.Claim.Losing(grundy.Position{1})
	checkFault(t, text, err, `found the text "N"; return a condition`)
	_, err = g.Claim.Grundy(grundy.Position{1})
	checkFault(t, text, err, "define losing(p)")
}
