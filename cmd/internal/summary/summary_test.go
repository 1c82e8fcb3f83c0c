package summary

import (
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/grundy/study"
)

const plenty = 1 << 30 // bytes

func summarize(t *testing.T, opt Options, rows []study.Row) *Summary {
	t.Helper()
	s, err := New(opt)
	if err != nil {
		t.Fatal(err)
	}
	for _, row := range rows {
		if err := s.Add(row); err != nil {
			t.Fatal(err)
		}
	}
	return s
}

func numbers(rows []study.Row) []int64 {
	var all []int64
	for _, row := range rows {
		all = append(all, row.Number)
	}
	return all
}

func periodic(period int64, labels ...string) study.Row {
	return study.Row{Labels: labels, Period: grundy.Period{Length: period}}
}

func TestTopIsTheStartOfTheWholeOrder(t *testing.T) {
	const longest = 30
	random := rand.New(rand.NewPCG(1, 2))
	rows := make([]study.Row, 2000)
	for i := range rows {
		rows[i] = periodic(random.Int64N(longest + 1))
		rows[i].Number = int64(i)
	}
	var want []int64
	for period := int64(longest); period >= 0; period-- {
		for _, row := range rows {
			if row.Period.Length == period {
				want = append(want, row.Number)
			}
		}
	}
	for _, top := range []int{1, 10, 500, len(rows)} {
		got := numbers(summarize(t, Options{Top: int64(top), Memory: plenty}, rows).Ranking())
		if !slices.Equal(got, want[:top]) {
			t.Errorf("the top %d are %v, want %v", top, got, want[:top])
		}
	}
}

func TestEachColumnRanksByItself(t *testing.T) {
	plain := study.Row{Period: grundy.Period{Length: 1}}
	rows := slices.Repeat([]study.Row{plain}, len(Columns()))
	rows[0].Period.Length = 5
	rows[1].Period.Preperiod = 5
	rows[2].Period.Saltus = 5
	rows[3].Largest = 5
	rows[4].Density = 0.001
	rows[5].At = 5
	for i := range rows {
		rows[i].Number = int64(i)
	}
	for i, name := range Columns() {
		first := summarize(t, Options{Sort: name, HasAt: true, Memory: plenty}, rows).Ranking()[0]
		if first.Number != int64(i) {
			t.Errorf("%s puts row %d first, want %d", name, first.Number, i)
		}
	}
}

func TestUnknownColumns(t *testing.T) {
	for _, name := range []string{"length", "at"} {
		if _, err := New(Options{Sort: name}); err == nil {
			t.Errorf("%s was taken for a column", name)
		}
	}
}

func TestARankingKeepsToTheMemory(t *testing.T) {
	const memory = 200 * bytesPerRow
	rows := slices.Repeat([]study.Row{periodic(2)}, 1000)
	summarize(t, Options{Top: 3, Memory: memory}, rows)

	s := summarize(t, Options{Sort: "period", Memory: memory}, rows[:200])
	if _, ok := errors.AsType[*grundy.LimitError](s.Add(rows[0])); !ok {
		t.Error("a row beyond the memory was kept")
	}
}

func TestPoints(t *testing.T) {
	rows := []study.Row{
		periodic(4, "3"),
		periodic(5, "1", "2"),
		periodic(0, "7"),
		periodic(2, "{1}"),
		periodic(2, "0.7"),
	}
	got := summarize(t, Options{}, rows).Points()
	want := []study.Point{{X: 3, Value: 4}, {X: 1, Y: 2, Value: 5}}
	if !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
}

func TestLaw(t *testing.T) {
	var rows []study.Row
	for m := int64(1); m <= 20; m++ {
		rows = append(rows, periodic(m+1, fmt.Sprint(m)))
	}
	law := summarize(t, Options{Names: []string{"m"}}, rows).Law(t.Context())
	if law == nil || !strings.Contains(law.Formula, "period = m + 1") {
		t.Errorf("got %v", law)
	}
}

func TestRefutedIsTheFirstFailure(t *testing.T) {
	fails := &grundy.Verdict{Counterexample: grundy.Position{2}}
	rows := []study.Row{
		{Number: 1, Verdict: &grundy.Verdict{}},
		{Number: 2, Verdict: fails},
		{Number: 3, Verdict: fails},
	}
	got := summarize(t, Options{}, rows).Refuted()
	if got == nil || got.Number != 2 {
		t.Errorf("got %v, want row 2", got)
	}
}
