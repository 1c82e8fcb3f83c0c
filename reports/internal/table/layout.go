package table

import (
	"cmp"
	"slices"
	"unicode/utf8"

	"github.com/sprague/sprague/grundy"
)

const (
	// paperColumns is how many entries fit across a printed page.
	paperColumns = 20
	// labelWidth is the characters kept for the label of a row of text.
	labelWidth = 9
	// bracketsWidth is the characters around an entry of text, for the marks of a loss.
	bracketsWidth = 2
	// widthSample is how many entries are read to judge the width of all, so
	// that an endless table starts to print at once.
	widthSample = 1 << 20
)

// Paginate lays a table out for print. One free coordinate is wrapped in rows,
// two make a grid, and more make a series of grids. A table with none, or with
// more to show than an entry for each position, is a list.
func Paginate(t *grundy.Table, opt Options, emit func(Page) error) error {
	return paginate(t, opt, paperColumns, emit)
}

// paginate puts up to so many entries in a row, unless the options have a Wrap or a Width.
func paginate(t *grundy.Table, opt Options, columns int, emit func(Page) error) error {
	free := t.Box.Free()
	if opt.Pairs {
		return layOutPairs(t, opt, cmp.Or(opt.Wrap, pairsAcross(t, opt)), emit)
	}
	if opt.Losing || opt.hasExtras() || len(free) == 0 {
		return layOutList(t, opt, emit)
	}
	if opt.Width > 0 {
		columns = max((opt.Width-labelWidth)/(bracketsWidth+mostDigits(t, opt)), 1)
	}
	if len(free) == 1 {
		return layOutWrapped(t, opt, int64(cmp.Or(opt.Wrap, roundWrap(columns))), emit)
	}
	// A grid too wide for the page is cut into strips.
	width := int64(cmp.Or(opt.Wrap, columns))
	across := t.Box[free[len(free)-1]]
	for from := across.Min; ; from += width {
		strip := grundy.Range{Name: across.Name, Min: from, Max: from + min(width-1, across.Max-from)}
		if err := layOutGrid(t, opt, strip, emit); err != nil {
			return err
		}
		if strip.Max == across.Max {
			return nil
		}
	}
}

// pairsAcross is how many pairs fit a line of a page, or the Width.
func pairsAcross(t *grundy.Table, opt Options) int {
	const paperWidth, pairLabelWidth = 84, 12
	var largest int64
	for _, r := range t.Box {
		largest = max(largest, r.Max)
	}
	return max((cmp.Or(opt.Width, paperWidth)-pairLabelWidth)/(bracketsWidth+len(number(largest))), 1)
}

// roundWrap prefers rows of 20 or 10 heaps, in which a heap is easy to find.
func roundWrap(columns int) int {
	if columns >= 20 {
		return 20
	}
	return min(columns, 10)
}

// mostDigits is the length of the longest entry at the start of a table.
func mostDigits(t *grundy.Table, opt Options) int {
	var largest int64
	longest := 1
	opt.Limit = min(cmp.Or(opt.Limit, widthSample), widthSample)
	// An error is dropped here, as it comes again when the table is written.
	_ = opt.each(t, func(p grundy.Position, entry int64) error {
		largest = max(largest, entry)
		if entry < 0 {
			longest = max(longest, utf8.RuneCountInString(entryCell(t, p, entry).Text))
		}
		return nil
	})
	return max(len(number(largest)), longest)
}

// layOutWrapped puts heap n in the row labelled n - n mod wrap.
func layOutWrapped(t *grundy.Table, opt Options, wrap int64, emit func(Page) error) error {
	coordinate := t.Box.Free()[0]
	header := []string{t.Box[coordinate].Name}
	for i := int64(0); i < wrap && i <= t.Box[coordinate].Max; i++ {
		header = append(header, "+"+number(i))
	}
	pages := pager{page: Page{Header: header}, emit: emit}
	rowStart := int64(-1)
	err := opt.each(t, func(p grundy.Position, entry int64) error {
		column := p[coordinate] % wrap
		if p[coordinate]-column != rowStart {
			rowStart = p[coordinate] - column
			if err := pages.addRow(Cell{Text: number(rowStart)}); err != nil {
				return err
			}
		}
		pages.setEntry(column, entryCell(t, p, entry))
		return nil
	})
	return cmp.Or(err, pages.endPage())
}

// layOutGrid runs a strip of the last free coordinate across, and the one before
// it down. Each choice of the others starts a page.
func layOutGrid(t *grundy.Table, opt Options, strip grundy.Range, emit func(Page) error) error {
	free := t.Box.Free()
	across := free[len(free)-1]
	down := free[len(free)-2]
	others := free[:len(free)-2]
	header := []string{t.Box[down].Name + `\` + strip.Name}
	for i := range strip.Max - strip.Min + 1 {
		header = append(header, number(strip.Min+i))
	}
	pages := pager{page: Page{Header: header}, emit: emit}
	var previous grundy.Position
	err := opt.each(t, func(p grundy.Position, entry int64) error {
		if p[across] < strip.Min || p[across] > strip.Max {
			return nil
		}
		newGrid := previous == nil || !slices.Equal(p[:down], previous[:down])
		if newGrid {
			if err := pages.endPage(); err != nil {
				return err
			}
			pages.page.Caption = gridCaption(t.Box, others, p)
		}
		if newGrid || p[down] != previous[down] {
			if err := pages.addRow(Cell{Text: number(p[down])}); err != nil {
				return err
			}
		}
		previous = append(previous[:0], p...)
		pages.setEntry(p[across]-strip.Min, entryCell(t, p, entry))
		return nil
	})
	return cmp.Or(err, pages.endPage())
}

// gridCaption writes some coordinates of p as "a = 1, b = 2".
func gridCaption(box grundy.Box, coordinates []int, p grundy.Position) string {
	var fixed grundy.Box
	for _, c := range coordinates {
		fixed = append(fixed, grundy.Range{Name: box[c].Name, Min: p[c], Max: p[c]})
	}
	return fixed.String()
}

// layOutList gives each position a row.
func layOutList(t *grundy.Table, opt Options, emit func(Page) error) error {
	pages := pager{page: Page{Header: opt.columns(t), list: true}, emit: emit}
	var row []Cell
	err := opt.each(t, func(p grundy.Position, entry int64) error {
		row = row[:0]
		for _, x := range p {
			row = append(row, Cell{Text: number(x)})
		}
		if !opt.Losing {
			row = append(row, entryCell(t, p, entry), Cell{Text: string(t.Outcome(entry))})
		}
		remoteness, genus, err := opt.extras(p)
		if err != nil {
			return err
		}
		if opt.Remoteness != nil {
			row = append(row, Cell{Text: remoteness})
		}
		if opt.Genus != nil {
			row = append(row, genusCell(genus))
		}
		return pages.addRow(row...)
	})
	return cmp.Or(err, pages.endPage())
}
