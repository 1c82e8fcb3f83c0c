package rules_test

import (
	"errors"
	"slices"
	"strings"
	"testing"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/rules"
)

const familyRule = "param a = 1, b = 1, S = {1}; take a, b, S"

// family makes a family from choices written NAME=VALUES and separated by spaces.
func family(t *testing.T, text, choices, where string) (*rules.Family, error) {
	t.Helper()
	var list []rules.Choice
	for choice := range strings.FieldsSeq(choices) {
		name, values, _ := strings.Cut(choice, "=")
		list = append(list, rules.Choice{Name: name, Values: values})
	}
	return must(rules.Load(text))(t).Family(list, where, rules.Settings{})
}

func TestFamilyListsItsGamesInOrder(t *testing.T) {
	for _, c := range []struct{ rule, choices, where, want string }{
		{rule: familyRule, choices: "a=5,2,3", want: "a: 2 3 5"},
		{rule: familyRule, choices: "b=1..2 a=3..4", want: "b/a: 1/3 1/4 2/3 2/4"},
		{rule: familyRule, choices: "a=1..3 b=1..3", where: "a < b", want: "a/b: 1/2 1/3 2/3"},
		{rule: familyRule, choices: "S=1,3", want: "S: {1,3}"},
		{rule: familyRule, choices: "S={1},2", want: "S: {1,2}"},
		{rule: familyRule, choices: "S={4},{2,3}", want: "S: {4} {2,3}"},
		{rule: familyRule, choices: "S=Subsets(2,5,7)", want: "S: {2} {5} {2,5} {7} {2,7} {5,7} {2,5,7}"},
		{rule: "octal 0.1?", want: "code: 0.10 0.11 0.12 0.13 0.14 0.15 0.16 0.17"},
		{rule: "param a = 1; take a; octal ?.7", choices: "a=1,2", want: "a/code: 1/0.7 1/4.7 2/0.7 2/4.7"},
		{rule: "moores-nim", choices: "k=1..4", where: "k % 2 == 0", want: "k: 2 4"},
	} {
		f := must(family(t, c.rule, c.choices, c.where))(t)
		got := strings.Join(f.Names(), "/") + ":"
		for i := range f.Len() {
			if must(f.Keeps(i))(t) {
				got += " " + strings.Join(f.Labels(i), "/")
			}
		}
		if got != c.want {
			t.Errorf("%s with %s: got %q, want %q", c.rule, c.choices, got, c.want)
		}
	}
}

func TestFamilyGamesMatchTheirLabels(t *testing.T) {
	f := must(family(t, "param a = 1, S = {1}; take a, S; octal 0.?", "S=subsets(2..3) a=4,6", ""))(t)
	for i := range f.Len() {
		labels := f.Labels(i)
		text := "take " + labels[0] + ", " + labels[1] + "; octal " + labels[2]
		got := firstValues(t, must(f.Game(i))(t))
		want := firstValues(t, must(must(rules.Load(text))(t).Game(rules.Settings{}))(t))
		if !slices.Equal(got, want) {
			t.Errorf("game %d has the values %v, and %q has %v", i, got, text, want)
		}
	}
}

func TestFamilyRefusals(t *testing.T) {
	for _, c := range []struct{ rule, choices, where, want string }{
		{rule: familyRule, choices: "c=1", want: `no parameter "c"`},
		{rule: familyRule, choices: "a=1 a=2", want: "set twice"},
		{rule: familyRule, choices: "a=3..2", want: "has no value"},
		{rule: familyRule, choices: "a=(", want: "a:1:"},
		{rule: familyRule, choices: "a=subsets(1..3)", want: "subsets"},
		{rule: familyRule, choices: "a=primes", want: "upto"},
		{rule: "param S = primes; take S", choices: "S=1,2", want: "upto"},
		{rule: familyRule, where: "n > 1", want: "cannot mention the position"},
		{rule: familyRule, where: "c > 1", want: "--where:1:1:"},
	} {
		_, err := family(t, c.rule, c.choices, c.where)
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s where %q: got %v, want %q", c.choices, c.where, err, c.want)
		}
	}
}

func TestFamilySizeIsLimited(t *testing.T) {
	largest := must(family(t, familyRule, "a=1..2**20 b=1..2**20", ""))(t)
	last := largest.Labels(largest.Len() - 1)
	if !slices.Equal(last, []string{"1048576", "1048576"}) {
		t.Errorf("the last game is %v", last)
	}
	for _, choices := range []string{"a=0..2**20 b=1..2**20", "S=subsets(1..41)", "S=subsets(1..1000)"} {
		_, err := family(t, familyRule, choices, "")
		if _, ok := errors.AsType[*grundy.LimitError](err); !ok {
			t.Errorf("%s: got %v, want a limit", choices, err)
		}
	}
}

func TestFamilyHasNoGameOutsideItsRange(t *testing.T) {
	f := must(family(t, familyRule, "a=1..3", ""))(t)
	for _, i := range []int64{-1, 3} {
		_, gameErr := f.Game(i)
		_, keepsErr := f.Keeps(i)
		if gameErr == nil || keepsErr == nil || f.Labels(i) != nil {
			t.Errorf("game %d: got %v, %v and the labels %v", i, gameErr, keepsErr, f.Labels(i))
		}
	}
}
