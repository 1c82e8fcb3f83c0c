package request

import (
	"os"
	"strings"
	"testing"

	"github.com/sprague/sprague/reports"
)

func mustGame(t *testing.T, r Request, rule string) *Game {
	t.Helper()
	g, err := r.Game(rule)
	if err != nil {
		t.Fatal(err)
	}
	return g
}

func wantError(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(Explain(err), want) {
		t.Errorf("got %v, want an error with %q", err, want)
	}
}

func TestFromText(t *testing.T) {
	for text, want := range map[string]string{"Wythoff": "Wythoff's game", " 0.77 ": "octal 0.77", "take 1": "take 1"} {
		rule, err := FromText(text)
		if err != nil {
			t.Fatal(err)
		}
		if !strings.Contains(rule.Text(), want) {
			t.Errorf("%q gives the rule %q", text, rule.Text())
		}
	}
}

func TestARuleIsNeverAPath(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range []string{"mine.rule", "nim"} {
		if err := os.WriteFile(name, []byte("name From a file\ntake 1"), 0o600); err != nil {
			t.Fatal(err)
		}
	}
	var r Request
	if mustGame(t, r, "nim").Name == "From a file" {
		t.Error("a file won over the catalog")
	}
	if _, err := r.Game("mine.rule"); err == nil {
		t.Error("Game read a file")
	}
	if _, err := r.Chart(t.Context(), []string{"mine.rule"}, ChartQuestion{Kind: reports.ValuesChart}); err == nil {
		t.Error("Chart read a file")
	}
	if _, err := r.Graph(t.Context(), "mine.rule", "3"); err == nil {
		t.Error("Graph read a file")
	}
	if _, err := r.NewSweep("mine.rule", SweepQuestion{Shard: WholeSweep}); err == nil {
		t.Error("NewSweep read a file")
	}
	if _, err := solve(t, r, "nim", SolveQuestion{}, "3 + mine.rule 4"); err == nil {
		t.Error("a sum read a file")
	}
}

func TestSetsShowInTheName(t *testing.T) {
	const rule = "param m = 1; param S = {1}; take 1..m; take S"
	got := mustGame(t, Request{Sets: []string{"m = 5", "S=2,5"}}, rule).Name
	if got != "The game (m = 5, S = 2,5)" {
		t.Errorf("got %q", got)
	}
	got = mustGame(t, Request{Sets: []string{"S=1" + strings.Repeat(",2", 99)}}, rule).Name
	if !strings.HasSuffix(got, "…)") {
		t.Errorf("a long setting was not cut: %q", got)
	}
}

func TestBadSets(t *testing.T) {
	_, err := Request{Sets: []string{"m"}}.Game("bash")
	wantError(t, err, "NAME=VALUE")
	_, err = Request{Sets: []string{"m=2", "m=3"}}.Game("bash")
	wantError(t, err, "set twice")
}

func TestBox(t *testing.T) {
	const ownRange = "position a, b; range a = 2..5; take (1, 0), (0, 1)"
	for _, c := range []struct {
		request Request
		rule    string
		want    string
		open    bool
	}{
		{rule: "nim", want: "n = 0..99", open: true},
		{rule: "wythoff", want: "a = 0..15, b = 0..15", open: true},
		{rule: "wythoff", request: Request{Ranges: []string{"a=4"}}, want: "a = 4, b = 0..99", open: true},
		{rule: "wythoff", request: Request{To: new(int64(3)), Ranges: []string{"b=1..2"}}, want: "a = 0..3, b = 1..2"},
		{rule: ownRange, want: "a = 2..5, b = 0..15", open: true},
		{rule: ownRange, request: Request{To: new(int64(3))}, want: "a = 0..3, b = 0..3"},
	} {
		box, open, err := c.request.box(mustGame(t, c.request, c.rule).Game, tableReach)
		if err != nil || box.String() != c.want || open != c.open {
			t.Errorf("%s: got %v, open %v (%v), want %s, open %v", c.rule, box, open, err, c.want, c.open)
		}
	}
}

func TestBadRanges(t *testing.T) {
	for text, want := range map[string]string{"n": "n=10..20", "x=1": "no coordinate x", "n=5..2": "empty"} {
		_, err := parseRange(text, []string{"n"})
		wantError(t, err, want)
	}
}
