package table

import (
	"bufio"
	"errors"
	"slices"
	"strconv"

	"github.com/sprague/sprague/grundy"
)

// mostPairs are held in memory.
const mostPairs = 1 << 22

// A pair is a losing position whose first coordinate is at most the second.
type pair struct{ a, b int64 }

// pairColumns names the number of a pair, its two heaps, and their difference.
func pairColumns() []string { return []string{"n", "A", "B", "difference"} }

func (p pair) cells(n int) []int64 { return []int64{int64(n), p.a, p.b, p.b - p.a} }

// pairsOf lists the pairs in order. A pair beyond the table would put the later numbers out, so the list
// ends at the first row without a loss, unless such rows come early and so are usual.
func pairsOf(t *grundy.Table, opt Options) ([]pair, error) {
	free := t.Box.Free()
	if len(free) != 2 {
		return nil, errors.New("pairs need two coordinates that vary")
	}
	var pairs []pair
	firstEmpty := t.Box[free[0]].Min
	err := t.EachLosing(func(p grundy.Position) bool {
		a, b := p[free[0]], p[free[1]]
		if a == firstEmpty {
			firstEmpty++
		}
		if a <= b {
			pairs = append(pairs, pair{a: a, b: b})
		}
		return len(pairs) <= mostPairs
	})
	if len(pairs) > mostPairs {
		return nil, &grundy.LimitError{Reason: "at most 2^22 pairs are laid out: make the range smaller"}
	}
	if len(pairs) > 0 && firstEmpty > pairs[len(pairs)-1].a/2 && t.Condition == "" {
		pairs = slices.DeleteFunc(pairs, func(p pair) bool { return p.a > firstEmpty })
	}
	if opt.Limit > 0 && opt.Limit < int64(len(pairs)) {
		pairs = pairs[:opt.Limit]
	}
	return pairs, err
}

// layOutPairs has a column for each pair, as the literature does, and so many on a page.
func layOutPairs(t *grundy.Table, opt Options, columns int, emit func(Page) error) error {
	pairs, err := pairsOf(t, opt)
	if err != nil {
		return err
	}
	for start := 0; start < len(pairs); start += columns {
		page := Page{Header: []string{"n"}, isPairs: true}
		for _, label := range []string{"Aₙ", "Bₙ", "Bₙ − Aₙ"} {
			page.Rows = append(page.Rows, []Cell{{Text: label}})
		}
		for i, p := range pairs[start:min(start+columns, len(pairs))] {
			cells := p.cells(start + i)
			page.Header = append(page.Header, number(cells[0]))
			for row, x := range cells[1:] {
				page.Rows[row] = append(page.Rows[row], Cell{Text: number(x)})
			}
		}
		if err := emit(page); err != nil {
			return err
		}
	}
	return nil
}

// writePairRows is writeRows for the pairs.
func writePairRows(out *bufio.Writer, t *grundy.Table, opt Options, syntax rowSyntax) error {
	pairs, err := pairsOf(t, opt)
	if err != nil {
		return err
	}
	text := []byte(syntax.header)
	for n, p := range pairs {
		if n > 0 {
			text = append(text, syntax.betweenRows...)
		}
		for i, x := range p.cells(n) {
			text = strconv.AppendInt(append(text, syntax.beforeCell[i]...), x, 10)
		}
		text = append(text, syntax.afterRow...)
	}
	_, err = out.Write(append(text, syntax.footer...))
	return err
}
