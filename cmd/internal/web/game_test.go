package web

import (
	"slices"
	"strings"
	"testing"

	"github.com/sprague/sprague/cmd/internal/request"
)

func TestDescriptionDropsWhatTheRuleHasNoUseFor(t *testing.T) {
	s := serve(t, "", request.Request{})
	spec := gameSpec{Rule: "param m = 3\nparam S = {1, 4}\ntake S, m", Sets: []string{"gone=1", "m=7"}, Heaps: 3}
	d := ask[description](t, s, "describe", gameQuestion{Game: spec}).result
	want := []parameter{{Name: "m", Default: "3", IsNumber: true}, {Name: "S", Default: "{1,4}"}}
	if !slices.Equal(d.Parameters, want) || !slices.Equal(d.Game.Sets, []string{"m=7"}) || d.Game.Heaps != 0 {
		t.Errorf("got %+v", d)
	}
}

func TestAFaultHasItsPlace(t *testing.T) {
	s := serve(t, "", request.Request{})
	for _, test := range []struct {
		spec gameSpec
		want message
	}{
		{gameSpec{Rule: "name é\ntake 1, sqares"}, message{Line: 2, Column: 9, Text: "squares"}},
		{gameSpec{Rule: "def moves(p):\n  return q", Starlark: true}, message{Line: 2, Column: 10, Text: "undefined"}},
	} {
		got := try[description](t, s, "describe", gameQuestion{Game: test.spec}).fault
		if got == nil || got.Line != test.want.Line || got.Column != test.want.Column || !strings.Contains(got.Text, test.want.Text) {
			t.Errorf("%q: got %+v, want %+v", test.spec.Rule, got, test.want)
		}
	}
}

func TestEveryCatalogGameOpens(t *testing.T) {
	s := serve(t, "", request.Request{})
	entries := ask[[]catalogEntry](t, s, "catalog", nothing{}).result
	if len(entries) == 0 {
		t.Fatal("the catalog is empty")
	}
	for _, entry := range entries {
		spec := gameSpec{Rule: entry.Rule, Starlark: entry.Starlark}
		if d := ask[description](t, s, "describe", gameQuestion{Game: spec}).result; len(d.Coordinates) == 0 {
			t.Errorf("%s has no coordinates", entry.Name)
		}
	}
}
