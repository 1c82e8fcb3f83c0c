package table

import (
	"bufio"
	"fmt"
	"strings"
	"testing"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/reports/internal/fixture"
)

func writtenOrError(writer Writer, t *grundy.Table, opt Options) string {
	var text strings.Builder
	out := bufio.NewWriter(&text)
	if err := writer(out, t, opt); err != nil {
		return err.Error()
	}
	return fmt.Sprint(out.Flush(), " ", text.String())
}

func TestPairs(t *testing.T) {
	wythoff := fixture.Table(t, fixture.Wythoff, 10, grundy.Outcomes)
	opt := Options{Losing: true, Pairs: true}
	fixture.Contains(t, writtenOrError(CSV, wythoff, opt), "n,A,B,difference\n0,0,0,0\n1,1,2,1\n2,3,5,2\n3,4,7,3\n4,6,10,4\n")
	fixture.Contains(t, writtenOrError(LaTeX, wythoff, opt), `$n$ & 0 & 1 & 2 & 3 & 4 \\`, `$B_{n} - A_{n}$ & 0 & 1 & 2 & 3 & 4 \\`)
	opt.Wrap, opt.Limit = 2, 3
	fixture.Contains(t, writtenOrError(Markdown, wythoff, opt), "| $B_{n}$ | 0 | 2 |\n", "| $B_{n}$ | 5 |\n")
	fixture.Contains(t, writtenOrError(Text, fixture.Table(t, fixture.Subtraction, 9, grundy.Outcomes), opt), "two coordinates")
}

// Of value 1, the pair (4, 8) lies beyond this table, and so (5, 7) would get its number.
func TestPairsEndBeforeOneThatIsMissing(t *testing.T) {
	ones, err := fixture.Table(t, fixture.Wythoff, 7, grundy.Values).OfValue(1)
	got := writtenOrError(BFile, ones, Options{Losing: true, Pairs: true, Column: "a"})
	if want := "<nil> 0 0\n1 2\n2 3\n"; got != want || err != nil {
		t.Errorf("got %q (%v), want %q", got, err, want)
	}
}

// The terms are those of A047708, A004481 and A001950 in the OEIS.
func TestABFileHoldsAnyOneSequence(t *testing.T) {
	wythoff := fixture.Table(t, fixture.Wythoff, 5, grundy.Values)
	diagonal := wythoff.Where("a == b", func(p grundy.Position) (bool, error) { return p[0] == p[1], nil })
	for _, test := range []struct {
		table *grundy.Table
		opt   Options
		want  string
	}{
		{diagonal, Options{}, "<nil> 0 0\n1 2\n2 1\n3 6\n4 7\n5 8\n"},
		{wythoff, Options{Antidiagonals: true, Limit: 8}, "<nil> 0 0\n1 1\n2 1\n3 2\n4 2\n5 2\n6 3\n7 0\n"},
		{wythoff, Options{Losing: true, Pairs: true, Column: "B"}, "<nil> 0 0\n1 2\n2 5\n"},
		{wythoff, Options{Losing: true, Sorted: true, Column: "b"}, "<nil> 1 0\n2 2\n3 5\n"},
		{wythoff, Options{}, "--antidiagonals"},
		{wythoff, Options{Losing: true}, "--column"},
		{diagonal, Options{Column: "c"}, "of a, b, grundy"},
	} {
		if got := writtenOrError(BFile, test.table, test.opt); !strings.HasSuffix(got, test.want) {
			t.Errorf("%+v: got %q, want %q", test.opt, got, test.want)
		}
	}
}
