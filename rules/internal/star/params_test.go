package star_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/sprague/sprague/rules/internal/ir"
)

func setOf(members ...int64) *ir.Value { return new(ir.SetOf(members)) }

func TestSetKeepsTheTypeOfTheDefault(t *testing.T) {
	for fallback, want := range map[string]string{
		"[3, 1]":      "[1, 2]",
		"[]":          "[1, 2]",
		"(3, 1)":      "(1, 2)",
		"set([3, 1])": "set([1, 2])",
		"range(4)":    "(1, 2)",
	} {
		got := bind(t, noMoves+`name = str(param("S", `+fallback+"))", 1, setOf(1, 2)).Name
		if got != want {
			t.Errorf("for the default %s: got %s, want %s", fallback, got, want)
		}
	}
}

// Release 1.0.0 gave the default as written and a replacement as a sorted tuple,
// and wrote both as a sorted set in the ID. A default's ID is still that. So is a
// replacement's, unless another game could have it: then it is marked.
func TestIDIsMarkedOnlyWhereGamesMayDiffer(t *testing.T) {
	const helper = "def first(x): return x[0]\ndef same(x): return x == [1, 3]\n"
	for _, c := range []struct {
		fallback, use string
		marked        bool
	}{
		// The replacement, {1,3}, has the members of the default.
		{fallback: "[1, 3]", use: "S == [1, 3]"},
		{fallback: "(1, 3)", use: "S == (1, 3)"},
		{fallback: "set([1, 3])", use: "str(S)"},
		{fallback: "range(1, 4, 2)", use: "S[0]"},
		{fallback: "range(1, 4, 2)", use: "type(S)", marked: true},
		{fallback: "[3, 1]", use: "S[0]", marked: true},
		{fallback: "(1, 3, 3)", use: "len(S)", marked: true},
		{fallback: "set([3, 1])", use: "list(S)", marked: true},
		// It has other members, and the release gave it as a tuple.
		{fallback: "(5, 2)", use: "S == (1, 3)"},
		{fallback: "[5, 2]", use: "[s for s in S + [5] if s in S]"},
		{fallback: "[5, 2]", use: "max(S[1:]) + len(sorted(S)) if S else first(S)"},
		{fallback: "[5, 2]", use: "S == [1, 3]", marked: true},
		{fallback: "[5, 2]", use: "S[:1] in [[1]]", marked: true},
		{fallback: "[5, 2]", use: "same(S)", marked: true},
		{fallback: "[5, 2]", use: "[type(x) for x in [S]]", marked: true},
		{fallback: "[5, 2]", use: "S\nx += x", marked: true},
	} {
		text := fmt.Sprintf("%s%sS = param(\"S\", %s)\nx = %s", noMoves, helper, c.fallback, c.use)
		want := text + "\nS={1,3}"
		if c.marked {
			want += " as set"
		}
		got := bind(t, text, 1, setOf(1, 3)).ID()
		if got != want {
			t.Errorf("got %q, want %q", got, want)
		}
		if strings.HasSuffix(bind(t, text, 1).ID(), "as set") {
			t.Errorf("%q: the default is marked", text)
		}
	}
}

func TestDefaultThatFollowsAnotherParameter(t *testing.T) {
	const text = noMoves + "k = param(\"k\", 1)\nm = param(\"m\", k + 1)"
	following := bind(t, text, 1, &ir.Value{Number: 5})
	fixed := bind(t, text, 1, &ir.Value{Number: 5}, &ir.Value{Number: 2})
	if following.ID() != text+"\nk=5\nm=2" || fixed.ID() == following.ID() {
		t.Errorf("m = 6 has the ID %q, and m = 2 has %q", following.ID(), fixed.ID())
	}
	if bind(t, text, 1, nil, &ir.Value{Number: 2}).ID() != bind(t, text, 1).ID() {
		t.Error("setting a number to its default changes the ID")
	}
}
