package rules_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/rules"
)

// firstValues gives the values of the first heaps, enough to tell small games apart.
func firstValues(t *testing.T, g *rules.Game) []int64 {
	t.Helper()
	const lastHeap = 30
	table := must(grundy.Tabulate(t.Context(), g.Game, g.Box(lastHeap), grundy.Values, grundy.Options{}))(t)
	var all []int64
	for n := range int64(lastHeap + 1) {
		all = append(all, must(table.At(grundy.Position{n}))(t))
	}
	return all
}

func TestParamsReplaceDefaults(t *testing.T) {
	rule := must(rules.Load("param m = 9, S = {2}, T = cubes; take m, S, T"))(t)
	for _, c := range []struct {
		params map[string]string
		same   string
	}{
		{params: map[string]string{"m": "4"}, same: "take 4, 2, cubes"},
		{params: map[string]string{"m": "2**2 + 1", "S": "3"}, same: "take 5, 3, cubes"},
		{params: map[string]string{"S": "3..5, 7"}, same: "take 9, 3..5, 7, cubes"},
		{params: map[string]string{"S": "primes", "m": "4"}, same: "take 4, primes, cubes"},
		{params: map[string]string{"S": "squares", "T": "7"}, same: "take 9, squares, 7"},
		{same: "take 9, 2, cubes"}, // the games above left the rule as it was
	} {
		got := firstValues(t, must(rule.Game(rules.Settings{Params: c.params}))(t))
		want := firstValues(t, must(must(rules.Load(c.same))(t).Game(rules.Settings{}))(t))
		if !slices.Equal(got, want) {
			t.Errorf("%v gives %v, and %q gives %v", c.params, got, c.same, want)
		}
	}
}

func TestNumbersLeavesOutSetsAndFollowsWhatWasReplaced(t *testing.T) {
	rule := must(rules.Load("param m = 3, S = {1}, k = 2*m; take 1..k; take S"))(t)
	got := must(rule.Numbers(rules.Settings{Params: map[string]string{"m": "5"}}))(t)
	if len(got) != 2 || got["m"] != 5 || got["k"] != 10 {
		t.Errorf("got %v", got)
	}
}

func TestParamRefusals(t *testing.T) {
	plain := must(rules.Load("param m = 1, S = {2}; take m, S"))(t)
	script := must(rules.Parse("g.star", []byte("S = param(\"S\", [1])\ndef moves(p): return []")))(t)
	for _, c := range []struct {
		rule             *rules.Rule
		name, text, want string
	}{
		{rule: plain, name: "k", text: "1", want: `no parameter "k"; it has m, S`},
		{rule: must(rules.Load("take 1"))(t), name: "k", text: "1", want: "param m = 3"},
		{rule: plain, name: "m", text: "1,2", want: "is one number"},
		{rule: plain, name: "m", text: "1/0", want: "m:1:"},
		{rule: must(rules.Lookup("chomp"))(t), name: "k", text: "1", want: `m = param("m", 3)`},
		{rule: script, name: "S", text: "primes", want: "needs an end"},
	} {
		_, err := c.rule.Game(rules.Settings{Params: map[string]string{c.name: c.text}})
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s=%s: got %v, want %q", c.name, c.text, err, c.want)
		}
	}
}

func TestParseNumber(t *testing.T) {
	numbers := map[string]int64{"0": 0, "7": 7, "-7": -7, "1_000": 1000, "1e6": 1e6, "2**5": 32, "２５": 25}
	for text, want := range numbers {
		got, err := rules.ParseNumber("--to", text)
		if err != nil || got != want {
			t.Errorf("%s is %d (%v), want %d", text, got, err, want)
		}
	}
	for _, text := range []string{"", "x", "1,000", "1..3", "primes", "1.5", "9223372036854775808"} {
		_, err := rules.ParseNumber("--to", text)
		if err == nil || !strings.HasPrefix(err.Error(), "--to") {
			t.Errorf("%q: got %v, want an error that names --to", text, err)
		}
	}
}

func TestExpressionSeesParametersAndCoordinates(t *testing.T) {
	for _, c := range []struct{ rule, expression string }{
		{rule: "param k = 1; position a, b; take (k, 0)", expression: "100*k + 10*a + b"},
		{rule: "moores-nim", expression: "100*k + 10*x1 + x2"},
	} {
		settings := rules.Settings{Params: map[string]string{"k": "7"}, Heaps: 2}
		expression := must(must(rules.Load(c.rule))(t).Expression("--sum", c.expression, settings))(t)
		got := must(expression(grundy.Position{3, 4}))(t)
		if got.Int64() != 734 {
			t.Errorf("%s: %s is %v, want 734", c.rule, c.expression, got)
		}
	}
}
