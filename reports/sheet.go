package reports

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/reports/internal/phrase"
)

// sheetRows is the height after which a layout starts a new sheet, so that a
// long table streams and repeats its header.
const sheetRows = 100

// A sheet is a piece of a table, laid out for reading.
type sheet struct {
	caption string
	header  []string
	rows    [][]cell
	list    bool // a row a position, so that the first column is no label
}

type cell struct {
	text   string
	losing bool
	at     grundy.Position // nil for a label or a gap
}

// layOut cuts a table into sheets: one free coordinate phrase.Wrap in rows, two as
// a grid, more as a series of grids, and anything else as a list.
func layOut(t *grundy.Table, opt TableOptions, emit func(*sheet) error) error {
	free := t.Box.Free()
	if opt.Losing || opt.Remoteness != nil || len(free) == 0 {
		return layOutList(t, opt, emit)
	}
	across := free[len(free)-1]
	span := t.Box[across]
	fits := 20 // columns on a page
	if opt.Width > 0 {
		fits = max((opt.Width-9)/(2+widest(t, opt)), 1)
	} else if opt.Format == Text || opt.Format == "" {
		fits = 1000
	}
	if len(free) == 1 {
		wrap := int64(cmp.Or(opt.Wrap, min(fits, 20)))
		if opt.Wrap == 0 && wrap > 10 && wrap < 20 {
			wrap = 10
		}
		return layOutWrapped(t, opt, across, wrap, emit)
	}
	// A grid too wide for the page is cut into strips.
	width := int64(cmp.Or(opt.Wrap, fits))
	for from := span.Min; ; from += width {
		strip := grundy.Range{Name: span.Name, Min: from, Max: from + min(width-1, span.Max-from)}
		if err := layOutGrid(t, opt, free, strip, emit); err != nil || strip.Max == span.Max {
			return err
		}
	}
}

// widest is the most digits in an entry, judged by the first million.
func widest(t *grundy.Table, opt TableOptions) int {
	var top int64
	opt.Limit = min(cmp.Or(opt.Limit, 1<<20), 1<<20)
	_ = opt.each(t, func(_ grundy.Position, entry int64) error { // an error will come again
		top = max(top, entry)
		return nil
	})
	return len(number(top))
}

func number(x int64) string { return strconv.FormatInt(x, 10) }

func entryCell(t *grundy.Table, p grundy.Position, entry int64) cell {
	c := cell{text: number(entry), losing: t.Loses(entry), at: slices.Clone(p)}
	if t.Content == grundy.Outcomes {
		c.text = phrase.Outcome(c.losing)
	}
	return c
}

// newRow starts a row, first sending off the sheet if it is full.
func (s *sheet) newRow(emit func(*sheet) error, cells ...cell) (err error) {
	if len(s.rows) == sheetRows {
		err = s.flush(emit)
	}
	s.rows = append(s.rows, append(cells, make([]cell, len(s.header)-len(cells))...))
	return err
}

func (s *sheet) flush(emit func(*sheet) error) (err error) {
	if len(s.rows) > 0 {
		done := *s
		err = emit(&done)
	}
	s.rows = nil
	return err
}

func layOutWrapped(t *grundy.Table, opt TableOptions, axis int, wrap int64, emit func(*sheet) error) error {
	s, start := &sheet{header: []string{t.Box[axis].Name}}, int64(-1)
	for i := int64(0); i < wrap && i <= t.Box[axis].Max; i++ {
		s.header = append(s.header, "+"+number(i))
	}
	err := opt.each(t, func(p grundy.Position, entry int64) (err error) {
		if n := p[axis]; n-n%wrap != start {
			start = n - n%wrap
			err = s.newRow(emit, cell{text: number(start)})
		}
		s.rows[len(s.rows)-1][1+p[axis]-start] = entryCell(t, p, entry)
		return err
	})
	return cmp.Or(err, s.flush(emit))
}

func layOutGrid(t *grundy.Table, opt TableOptions, free []int, strip grundy.Range, emit func(*sheet) error) error {
	down, across := free[len(free)-2], free[len(free)-1]
	s := &sheet{header: []string{t.Box[down].Name + `\` + strip.Name}}
	for i := range strip.Max - strip.Min + 1 {
		s.header = append(s.header, number(strip.Min+i))
	}
	var previous grundy.Position
	err := opt.each(t, func(p grundy.Position, entry int64) (err error) {
		if p[across] < strip.Min || p[across] > strip.Max {
			return nil
		}
		if previous == nil || !slices.Equal(p[:down], previous[:down]) {
			err = s.flush(emit)
			var fixed grundy.Box
			for _, c := range free[:len(free)-2] {
				fixed = append(fixed, grundy.Range{Name: t.Box[c].Name, Min: p[c], Max: p[c]})
			}
			s.caption = fmt.Sprint(fixed)
		}
		if len(s.rows) == 0 || p[down] != previous[down] {
			err = cmp.Or(err, s.newRow(emit, cell{text: number(p[down])}))
		}
		previous = append(previous[:0], p...)
		s.rows[len(s.rows)-1][1+p[across]-strip.Min] = entryCell(t, p, entry)
		return err
	})
	return cmp.Or(err, s.flush(emit))
}

func layOutList(t *grundy.Table, opt TableOptions, emit func(*sheet) error) error {
	s := &sheet{header: names(t.Box), list: true}
	if !opt.Losing {
		s.header = append(s.header, "grundy", "outcome")
	}
	if opt.Remoteness != nil {
		s.header = append(s.header, "remoteness")
	}
	err := opt.each(t, func(p grundy.Position, entry int64) (err error) {
		var row []cell
		for _, x := range p {
			row = append(row, cell{text: number(x)})
		}
		if !opt.Losing {
			row = append(row, entryCell(t, p, entry), cell{text: phrase.Outcome(t.Loses(entry))})
		}
		if opt.Remoteness != nil {
			entry, err = opt.Remoteness.At(p)
			row = append(row, cell{text: number(entry)})
		}
		return cmp.Or(err, s.newRow(emit, row...))
	})
	return cmp.Or(err, s.flush(emit))
}
