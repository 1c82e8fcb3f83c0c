package star_test

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"
	"testing"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/rules/internal/ir"
	"github.com/sprague/sprague/rules/internal/star"
	"github.com/sprague/sprague/rules/internal/syntax"
)

const (
	noMoves     = "def moves(p): return []\n"
	subtraction = `S = param("S", [3, 1, 3])
k = param("k", 1)
def moves(p): return [p[0] - k * s for s in S]
`
)

func parse(t *testing.T, text string) *star.Script {
	t.Helper()
	script, err := star.Parse(syntax.NewSource("g.star", []byte(text)))
	if err != nil {
		t.Fatal(err)
	}
	return script
}

func bind(t *testing.T, text string, heaps int, values ...*ir.Value) *grundy.Game {
	t.Helper()
	g, err := parse(t, text).Bind(values, heaps, nil)
	if err != nil {
		t.Fatal(err)
	}
	return g.Game
}

func tabulate(ctx context.Context, g *grundy.Game, to int64) ([]int64, error) {
	table, err := grundy.Tabulate(ctx, g, g.Box(to), grundy.Values, grundy.Options{Steps: 1_000_000})
	if err != nil {
		return nil, err
	}
	var values []int64
	err = table.Each(func(_ grundy.Position, value int64) bool {
		values = append(values, value)
		return true
	})
	return values, err
}

func checkValues(t *testing.T, g *grundy.Game, to int64, want ...int64) {
	t.Helper()
	got, err := tabulate(t.Context(), g, to)
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("got %v (%v), want %v", got, err, want)
	}
}

func TestEachFormOfAnOption(t *testing.T) {
	for _, options := range []string{
		"[p[0] - 1, p[0] - 2]",
		"[(p[0] - 1,), [p[0] - 2]]",
		"range(p[0] - 2, p[0])",
		"set([p[0] - 1, p[0] - 2])",
		"[split(p[0] - 1), split(p[0] - 2, 0, 0)]",
	} {
		t.Run(options, func(t *testing.T) {
			checkValues(t, bind(t, "def moves(p): return "+options, 1), 5, 0, 1, 2, 0, 1, 2)
		})
	}
}

func TestSplitGivesKayles(t *testing.T) {
	kayles := "def moves(p):\n\u00a0\u00a0return [split(i, p[0] - k - i) for k in (1, 2) for i in range(p[0] - k + 1)]"
	checkValues(t, bind(t, kayles, 1), 11, 0, 1, 2, 3, 1, 4, 3, 2, 1, 4, 2, 6)
}

func TestLegalKeepsPositionsOut(t *testing.T) {
	g := bind(t, "def moves(p): return range(p[0])\ndef legal(p): return p[0] % 2 == 0", 1)
	checkValues(t, g, 6, 0, 1, 2, 3)
}

func TestSettings(t *testing.T) {
	g := bind(t, noMoves+`name = "A\x1bB"
about = "\none\ttwo\nthree\n"
unordered = True
misère = True
position = ["y", "m"]
ranges = {"m": (1, 12)}
def grundy(p): return p[0] + p[1]
def losing(p): return p[0]
`, 0)
	if g.Name != "A\ufffdB" || g.About != "one two\nthree" || !g.Unordered || !g.Misere || g.AnyLength {
		t.Errorf("got %+v", g)
	}
	if len(g.Coordinates) != 2 || g.Coordinates[0] != (grundy.Coordinate{Name: "y"}) {
		t.Fatalf("got the coordinates %+v", g.Coordinates)
	}
	if *g.Coordinates[1].Range != (grundy.Range{Name: "m", Min: 1, Max: 12}) {
		t.Errorf("got the range %+v", g.Coordinates[1].Range)
	}
	value, err := g.Claim.Grundy(grundy.Position{3, 4})
	if err != nil || value != 7 {
		t.Errorf("grundy((3, 4)) is %d (%v), want 7", value, err)
	}
	loses, err := g.Claim.Losing(grundy.Position{3, 4})
	if err != nil || !loses {
		t.Errorf("losing((3, 4)) is %t (%v), want true", loses, err)
	}
}

func TestGameOfAnyLength(t *testing.T) {
	g := bind(t, noMoves+`ranges = {"x2": (1, 2), "x9": (0, 1)}`, 2)
	if !g.AnyLength || len(g.Coordinates) != 2 || g.Coordinates[0].Name != "x1" || g.Coordinates[1].Range.Max != 2 {
		t.Errorf("got %+v", g)
	}
	if g.Legal != nil || g.Claim.Grundy != nil || g.Claim.Losing != nil {
		t.Error("the game has a function that the file lacks")
	}
	if _, err := parse(t, noMoves).Bind(nil, 65, nil); err == nil {
		t.Error("65 heaps were accepted")
	}
}

func TestParameters(t *testing.T) {
	script := parse(t, subtraction)
	want := []ir.Param{{Name: "S", IsSet: true}, {Name: "k"}}
	if !slices.Equal(script.Params(), want) {
		t.Errorf("got %v, want %v", script.Params(), want)
	}
	standIn := script.StandIn([]grundy.Coordinate{{Name: "a"}, {Name: "b"}})
	if standIn != "split {}\nposition a, b\nparam S = {1,3}\nparam k = 1\n" {
		t.Errorf("the stand-in is %q", standIn)
	}
	checkValues(t, bind(t, subtraction, 1), 5, 0, 1, 0, 1, 0, 1)
	checkValues(t, bind(t, subtraction, 1, new(ir.SetOf([]int64{1, 2}))), 5, 0, 1, 2, 0, 1, 2)
	checkValues(t, bind(t, subtraction, 1, nil, &ir.Value{Number: 2}), 5, 0, 0, 1, 1, 0, 0)
}

// Checkpoints hold the hash of the ID.
func TestIDIsTheTextAndTheParameters(t *testing.T) {
	got := bind(t, subtraction, 1, nil, &ir.Value{Number: 2}).ID()
	want := subtraction + "S={1,3}\nk=2"
	if got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func checkFault(t *testing.T, text string, err error, want string) {
	t.Helper()
	_, located := errors.AsType[*syntax.Error](err)
	if !located || !strings.Contains(err.Error(), want) {
		t.Errorf("%q: got %v, want %q", text, err, want)
	}
}

func TestFaultsInTheFile(t *testing.T) {
	for text, want := range map[string]string{
		"x = 1":                             "g.star: the rule has no move",
		"x = 1\ny = )":                      "g.star:2:5:",
		"x = y":                             "g.star:1:5: undefined: y",
		"x = 1\ny = len(x)":                 "g.star:2:8: len:",
		`load("other.star", "x")`:           "cannot load other files",
		"moves = 3":                         `for parameter "moves": got int, want callable`,
		`x = param("x", "a")`:               "param x: expected a tuple of integers",
		"x = split(a = 1)":                  "without names",
		noMoves + "position = []":           "from 1 to 64 names",
		noMoves + `position = "ab"`:         "from 1 to 64 names",
		noMoves + `position = ["a", "a"]`:   `"a" cannot name a coordinate`,
		noMoves + "position = [1]":          "1 cannot name a coordinate",
		noMoves + "ranges = []":             "must be a dict",
		noMoves + `ranges = {"x1": (2, 1)}`: "its least and its largest",
		noMoves + "position = [\"a\"]\nranges = {\"b\": (1, 2)}": `"b" is not one of the names`,
	} {
		_, err := star.Parse(syntax.NewSource("g.star", []byte(text)))
		checkFault(t, text, err, want)
	}
}

func TestFaultsInMoves(t *testing.T) {
	for result, want := range map[string]string{
		"None":             "g.star:3:1: moves((0, 0)): expected a list of positions, found NoneType",
		"split((0, 0))":    "found split",
		"(0, 0)":           "return a list of tuples",
		"[(0, 0, 0)]":      "the option (0, 0, 0) does not have 2 numbers",
		"[(0, 0.5)]":       "expected an integer, found float 0.5",
		"[(0, 1 << 70)]":   "overflow",
		"[range(1 << 30)]": "expected a tuple of integers, found range",
		"1 // p[0]":        "g.star:3:24: floored division by zero (at (0, 0))",
		"seen.append(p)":   "frozen",
	} {
		text := "position = [\"a\", \"b\"]\nseen = []\ndef moves(p): return " + result
		_, err := tabulate(t.Context(), bind(t, text, 0), 1)
		checkFault(t, text, err, want)
	}
}

func TestFaultsInClaims(t *testing.T) {
	text := noMoves + "def losing(p): pass\ndef grundy(p): return \"a\""
	g := bind(t, text, 1)
	_, err := g.Claim.Losing(grundy.Position{1})
	checkFault(t, text, err, "g.star:2:1: losing(1): expected True or False")
	_, err = g.Claim.Grundy(grundy.Position{1})
	checkFault(t, text, err, "g.star:3:1: grundy(1):")
}

// Each rule is endless at heap 3 alone, so the game must still work below that.
func TestEndlessCodeMeetsALimit(t *testing.T) {
	for name, body := range map[string]string{
		"loop":      "while True: pass",
		"recursion": "return moves(p)",
		"options":   "return range(-1, -(1 << 60), -1)",
	} {
		t.Run(name, func(t *testing.T) {
			g := bind(t, fmt.Sprintf("def moves(p):\n  if p[0] < 3: return range(p[0])\n  %s", body), 1)
			_, err := tabulate(t.Context(), g, 3)
			if _, ok := errors.AsType[*grundy.LimitError](err); !ok {
				t.Errorf("got %v, want a limit", err)
			}
			checkValues(t, g, 2, 0, 1, 2)
		})
	}
}
