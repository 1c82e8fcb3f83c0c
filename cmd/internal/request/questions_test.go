package request

import (
	"fmt"
	"io"
	"math/big"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/reports"
)

// listening returns the request with its notices going to a list.
func listening(r Request) (Request, *[]Notice) {
	notices := new([]Notice)
	r.Notify = func(n Notice) { *notices = append(*notices, n) }
	return r, notices
}

func wantNotice(t *testing.T, notices []Notice, kind NoticeKind, text string) {
	t.Helper()
	if !slices.ContainsFunc(notices, func(n Notice) bool { return n.Kind == kind && strings.Contains(n.Text, text) }) {
		t.Errorf("no notice of kind %d has %q: %v", kind, text, notices)
	}
}

func solve(t *testing.T, r Request, rule string, q SolveQuestion, sum string) (Solution, error) {
	solver, err := r.NewSolver(rule, q)
	if err != nil {
		return Solution{}, err
	}
	return solver.Solve(t.Context(), strings.Fields(sum))
}

func TestALimitComputesOnlyTheStart(t *testing.T) {
	var r Request
	table, err := r.Table(t.Context(), mustGame(t, r, "take squares"), TableQuestion{Losing: true, Limit: 30})
	if err != nil {
		t.Fatal(err)
	}
	rows, err := countRows(table.Entries, TableQuestion{Losing: true, Limit: 30})
	if err != nil || rows != 30 || table.Entries.Box[0].Max > 2000 {
		t.Errorf("%v has %d rows (%v)", table.Entries.Box, rows, err)
	}
}

func TestNoticesOfATable(t *testing.T) {
	r, notices := listening(Request{Verbose: true})
	g := mustGame(t, r, "position a, b\ntake (1, 0)\ntake (0, 50)")
	if _, err := r.Table(t.Context(), g, TableQuestion{Limit: 1000}); err != nil {
		t.Fatal(err)
	}
	wantNotice(t, *notices, Method, "a = 0..15, b = 0..15: computed by")
	wantNotice(t, *notices, Warning, "only 256 of the 1000")
	if !slices.ContainsFunc(*notices, func(n Notice) bool { return n.Place != nil && n.Place.Line == 3 }) {
		t.Errorf("no notice points at the idle line: %v", *notices)
	}
}

func TestATableBeyondTheMemoryPointsToTheClaim(t *testing.T) {
	r, notices := listening(Request{To: new(int64(3000)), Memory: 1 << 20})
	_, err := r.Table(t.Context(), mustGame(t, r, "euclid"), TableQuestion{})
	wantError(t, err, "--claims")
	wantError(t, err, "--memory raises")

	r.Memory = 0
	if _, err := r.Table(t.Context(), mustGame(t, r, "euclid"), TableQuestion{Claims: true}); err != nil {
		t.Fatal(err)
	}
	wantNotice(t, *notices, Remark, "claimed, not computed")
}

func TestPeriod(t *testing.T) {
	var r Request
	period, err := r.Period(t.Context(), mustGame(t, r, "kayles"), false)
	if err != nil || period.Length != 12 || period.Preperiod != 71 {
		t.Errorf("got period %d from %d (%v)", period.Length, period.Preperiod, err)
	}
	_, err = r.Period(t.Context(), mustGame(t, r, "wythoff"), false)
	wantError(t, err, "--range a=4")
}

func TestCheck(t *testing.T) {
	var r Request
	verdict, err := r.Check(t.Context(), mustGame(t, r, "take squares; claim losing(n) = n % 5 in {0, 2}"))
	if err != nil || !slices.Equal(verdict.Counterexample, grundy.Position{25}) {
		t.Errorf("got %v (%v), want a counterexample at 25", verdict, err)
	}

	r, notices := listening(Request{Misere: true})
	if _, err := r.Check(t.Context(), mustGame(t, r, "nim")); err != nil {
		t.Fatal(err)
	}
	wantNotice(t, *notices, Warning, "--misere drops it")
}

func TestCount(t *testing.T) {
	r := Request{To: new(int64(10))}
	q := CountQuestion{Sums: grundy.Sums{Sorted: true, Modulus: big.NewInt(10)}, Sum: "a + b"}
	count, err := r.Count(t.Context(), mustGame(t, r, "wythoff"), q)
	if err != nil {
		t.Fatal(err)
	}
	// The pairs are (0, 0), (1, 2), (3, 5), (4, 7) and (6, 10), which add up to 38.
	if count.Tally.Losing.Int64() != 5 || count.Sum.Int64() != 8 {
		t.Errorf("got %v pairs with the sum %v", count.Tally.Losing, count.Sum)
	}
	_, err = Request{}.Count(t.Context(), mustGame(t, r, "nim"), CountQuestion{})
	wantError(t, err, "needs a range")
}

func TestAGuessAnswersOnlyWhenAsked(t *testing.T) {
	r := Request{To: new(int64(5000)), Steps: 10_000_000}
	_, err := solve(t, r, "take 1..n/2", SolveQuestion{}, "1e18 4") // a sum needs values, and only outcomes are proved
	wantError(t, err, "--guess")

	solution, err := solve(t, r, "take 1..n/2", SolveQuestion{Guess: true}, "1e18")
	if err != nil {
		t.Fatal(err)
	}
	if solution.Answer.Grundy != 5e17 || solution.Answer.Basis != grundy.Observed {
		t.Errorf("got %+v", solution.Answer.Value)
	}
}

func TestChartLabels(t *testing.T) {
	for _, c := range []struct {
		rules []string
		set   string
		want  []string
	}{
		{rules: []string{"param m = 1; take m"}, set: "m=2", want: []string{"param m = 1; take m (m = 2)"}},
		{rules: []string{"bash"}, set: "m=2,3", want: []string{"m = 2", "m = 3"}},
		{
			rules: []string{"name A\nparam m = 1; take m", "name B\nparam m = 1; take 1, m"},
			set:   "m=2,3",
			want:  []string{"A m = 2", "A m = 3", "B m = 2", "B m = 3"},
		},
	} {
		all, err := Request{Sets: []string{c.set}}.Chart(t.Context(), c.rules, ChartQuestion{})
		var labels []string
		for _, series := range all {
			labels = append(labels, series.Label)
		}
		if err != nil || !slices.Equal(labels, c.want) {
			t.Errorf("got %q (%v), want %q", labels, err, c.want)
		}
	}
}

func TestASmallChartLooksFurtherForItsMarks(t *testing.T) {
	r := Request{To: new(int64(8))}
	all, err := r.Chart(t.Context(), []string{"kayles", "wythoff"}, ChartQuestion{})
	if err != nil {
		t.Fatal(err)
	}
	if all[0].Period.Length != 12 {
		t.Errorf("Kayles has the period %d", all[0].Period.Length)
	}
	if len(all[1].Lines) != 2 || all[1].Lines[0].Exact.String() != "φ" {
		t.Errorf("Wythoff's game has the lines %v", all[1].Lines)
	}
}

func TestEveryKindOfChartGetsWhatItNeeds(t *testing.T) {
	games := []string{"kayles", "wythoff", "position a, b, c; take (1, 0, 0), (0, 1, 0), (0, 0, 2)"}
	var r Request
	for _, kind := range reports.ChartKinds() {
		if kind == reports.GraphChart {
			continue
		}
		suits := func(rule string) bool { return kind.Suits(mustGame(t, r, rule).Box(1)) == nil }
		series, err := r.Chart(t.Context(), []string{games[slices.IndexFunc(games, suits)]}, ChartQuestion{Kind: kind})
		if err == nil {
			err = reports.WriteChart(io.Discard, series, reports.ChartOptions{Kind: kind, Format: reports.SVG})
		}
		if err != nil {
			t.Errorf("%s: %v", kind, err)
		}
	}
}

func TestGraph(t *testing.T) {
	var r Request
	for from, want := range map[string]int{"3": 4, "": 11} {
		graph, err := r.Graph(t.Context(), "nim", from)
		if err != nil || len(graph.Nodes) != want {
			t.Errorf("from %q: got %d nodes (%v), want %d", from, len(graph.Nodes), err, want)
		}
	}
	_, err := r.Graph(t.Context(), "nim", "1 2")
	wantError(t, err, "one position")
}

func TestReport(t *testing.T) {
	r := Request{Sets: []string{"m=4"}, Misere: true, To: new(int64(400))}
	report, err := r.Report(t.Context(), mustGame(t, r, "bash"))
	if err != nil {
		t.Fatal(err)
	}
	if report.Table.Box.String() != "n = 0..199" {
		t.Errorf("the table has %v", report.Table.Box)
	}
	remarks := strings.Join(report.Remarks, " ")
	if !strings.Contains(remarks, "m = 4") || !strings.Contains(remarks, "normal play") {
		t.Errorf("the remarks are %q", remarks)
	}
	if len(report.Figures) == 0 || report.Figures[0].Series.Period.Length != 5 {
		t.Errorf("the figures are %v", report.Figures)
	}
	solution, err := report.Solve(grundy.Position{6})
	if err != nil || !solution.Losing {
		t.Errorf("a heap of 6 gives %v (%v), want a loss", solution, err)
	}
}

// The race detector is what would see a fault here.
func TestWorkersShareARequest(t *testing.T) {
	r := Request{Sets: []string{"m=3"}, Ranges: []string{"n=0..500"}}
	var workers sync.WaitGroup
	for heap := range int64(8) {
		workers.Go(func() {
			solution, err := solve(t, r, "bash", SolveQuestion{}, fmt.Sprint(heap))
			if err != nil || solution.Answer.Grundy != heap%4 {
				t.Errorf("heap %d: got %v (%v)", heap, solution.Answer, err)
			}
			series, err := r.Chart(t.Context(), []string{"bash"}, ChartQuestion{})
			if err != nil || series[0].Period.Length != 4 {
				t.Errorf("the chart has %v (%v)", series, err)
			}
		})
	}
	workers.Wait()
}
