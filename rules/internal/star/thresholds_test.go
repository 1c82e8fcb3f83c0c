package star_test

import (
	"fmt"
	"math"
	"strings"
	"testing"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/rules"
	"github.com/sprague/sprague/rules/internal/ir"
)

func spell(thresholds []grundy.Threshold) string {
	var words []string
	for _, threshold := range thresholds {
		words = append(words, fmt.Sprint(threshold.From, ": ", threshold.What))
	}
	return strings.Join(words, "; ")
}

func TestThresholdsAreTheConstantsThatMovesReach(t *testing.T) {
	const moves = "def moves(p): return "
	for text, want := range map[string]string{
		moves + "[p[0] - 300000000]":             "300000000: the constant 300000000 (g.star:1:30)",
		moves + "[1000*1000*1000]":               "1000000000: the constant 1000000000 (g.star:1:23)",
		moves + "[-(1 << 40)]":                   "1099511627776: the constant -1099511627776 (g.star:1:23)",
		moves + "[int(1e6)]":                     "1000000: the constant 1000000 (g.star:1:23)",
		moves + "[500, 1 // 0, p[2000]]":         "",
		moves + "[501, 900]":                     "1001: the constant 900 (g.star:1:28)",
		moves + "[N]\nN = 50 * 100":              "5000: the constant 5000 (g.star:1:23)",
		moves + "R\nR = range(1 << 30)":          "1073741823: the constant 1073741823 (g.star:1:22)",
		moves + "D[p]\nD = {1: [(5000,)]}":       "5000: the constant 5000 (g.star:1:22)",
		moves + "L\nL = []\nL.append(L)":         "",
		moves + "f()\ndef f(): return f(5000)":   "5000: the constant 5000 (g.star:2:19)",
		moves + "f()\ndef f(x = 5000): pass":     "5000: the constant 5000 (g.star:2:7)",
		moves + "[k]\nk = param('k', 5000)":      "5000: the parameter k = 5000",
		moves + "S\nS = param('S', [1, 5000])":   "5000: the member 5000 of the parameter S",
		moves + "[]\ndef legal(p): return 5000":  "5000: the constant 5000 (g.star:2:22)",
		moves + "[]\ndef grundy(p): return 5000": "",
		moves + "[]\nunused = 5000":              "",

		moves + "[3000, 2000]": "2000: the constant 2000 (g.star:1:29); 3000: the constant 3000 (g.star:1:23)",

		"def moves(p):\n  m = 100\n  return [m * m]":      "10000: the constant 10000 (g.star:3:11)",
		"def moves(p):\n  a = b + 1\n  b = a + 1":         "",
		"def f(n): return lambda p: [n]\nmoves = f(5000)": "5000: the constant 5000 (g.star:1:7)",
	} {
		got := spell(bind(t, text, 1).Thresholds(1000))
		if got != want {
			t.Errorf("%q:\n got %s\nwant %s", text, got, want)
		}
	}
}

func TestThresholdsFollowTheParameters(t *testing.T) {
	g := bind(t, "k = param('k', 7000)\ndef moves(p): return [p[0] - k]", 1, &ir.Value{Number: 5_000_000})
	for tested, want := range map[int64]string{
		1000:          "5000000: the parameter k = 5000000",
		10_000_000:    "",
		math.MaxInt64: "",
	} {
		got := spell(g.Thresholds(tested))
		if got != want {
			t.Errorf("tested to %d: got %q, want %q", tested, got, want)
		}
	}
}

// A check reaches heap 1 at least, and the ends of the ranges that a file gives.
func TestCatalogRaisesNoAlarm(t *testing.T) {
	for name, checkedTo := range map[string]int64{
		"calendar": 2001, "chomp": 1, "georgia-and-bob": 1, "moores-nim": 1,
		"new-stone-game": 1, "staircase-nim": 1, "team-nim": 1,
	} {
		rule, err := rules.Lookup(name)
		if err != nil {
			t.Fatal(err)
		}
		g, err := rule.Game(rules.Settings{})
		if err != nil {
			t.Fatal(err)
		}
		got := spell(g.Thresholds(checkedTo))
		if got != "" {
			t.Errorf("%s: %s", name, got)
		}
	}
}
