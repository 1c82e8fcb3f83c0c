package table

import (
	"bufio"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/sprague/sprague/grundy"
)

// BFile writes the lines "n a(n)" of the OEIS. The terms are a Column, or the entries, or the remoteness
// if that is asked for, or else the losing positions. Pairs are numbered from 0, other losing positions from
// 1, and the entries of one coordinate by that. Any other entries are numbered from the first one's least coordinate.
func BFile(out *bufio.Writer, t *grundy.Table, opt Options) error {
	var line []byte
	write := func(index, term int64) error {
		line = strconv.AppendInt(line[:0], index, 10)
		line = append(line, ' ')
		line = strconv.AppendInt(line, term, 10)
		line = append(line, '\n')
		_, err := out.Write(line)
		return err
	}
	if opt.Pairs {
		return writePairColumn(t, opt, write)
	}
	termOf, err := opt.term(t)
	if err != nil {
		return err
	}
	free := t.Box.Free()
	if len(free) == 0 {
		free = []int{0}
	}
	each := opt.each
	if opt.Antidiagonals {
		each = opt.eachByAntidiagonals
	}
	next := int64(-1)
	return each(t, func(p grundy.Position, entry int64) error {
		switch {
		case opt.Losing:
			next = max(next, 1)
		case len(free) == 1:
			next = p[free[0]]
		case next < 0:
			next = min(p[free[0]], p[free[1]])
		}
		term, err := termOf(p, entry)
		if err != nil {
			return err
		}
		if term < 0 {
			return fmt.Errorf("a b-file holds numbers, and the table has none at %v: list its --losing positions", p)
		}
		next++
		return write(next-1, term)
	})
}

// term says what a b-file has for a position.
func (opt Options) term(t *grundy.Table) (func(p grundy.Position, entry int64) (int64, error), error) {
	free := t.Box.Free()
	column := opt.Column
	switch {
	case len(free) > 1 && opt.Losing && column == "":
		return nil, errors.New("a b-file is one sequence: choose a coordinate of the positions as its --column")
	case len(free) > 1 && !opt.Losing && !opt.Antidiagonals && t.Condition == "":
		return nil, errors.New("a b-file is one sequence: fix all the coordinates but one, " +
			"keep a diagonal by --where, or give --antidiagonals")
	case opt.Losing && column == "":
		column = t.Box[append(free, 0)[0]].Name
	}
	c := slices.IndexFunc(t.Box, func(r grundy.Range) bool { return r.Name == column })
	switch {
	case c >= 0:
		return func(p grundy.Position, _ int64) (int64, error) { return p[c], nil }, nil
	case opt.Remoteness != nil && (column == "" || column == "remoteness"):
		return func(p grundy.Position, _ int64) (int64, error) { return opt.Remoteness.At(p) }, nil
	case opt.Genus != nil:
		return nil, errors.New("a b-file holds numbers, and a genus is none: leave out --genus")
	case column == "" || column != "outcome" && slices.Contains(opt.columns(t), column):
		return func(_ grundy.Position, entry int64) (int64, error) { return entry, nil }, nil
	}
	return nil, noColumn(slices.DeleteFunc(opt.columns(t), func(name string) bool { return name == "outcome" }))
}

func noColumn(names []string) error {
	return fmt.Errorf("a b-file is one sequence: choose its --column, of %s", strings.Join(names, ", "))
}

func writePairColumn(t *grundy.Table, opt Options, write func(index, term int64) error) error {
	names := pairColumns()[1:]
	column := slices.IndexFunc(names, func(name string) bool { return strings.EqualFold(name, opt.Column) })
	if column < 0 {
		return noColumn(names)
	}
	pairs, err := pairsOf(t, opt)
	for n := 0; n < len(pairs) && err == nil; n++ {
		err = write(int64(n), pairs[n].cells(n)[1+column])
	}
	return err
}

// eachByAntidiagonals visits the whole ones, each from the first row down, as the OEIS reads a square array.
func (opt Options) eachByAntidiagonals(t *grundy.Table, visit func(p grundy.Position, entry int64) error) error {
	free := t.Box.Free()
	if len(free) != 2 || opt.Losing {
		return errors.New("antidiagonals need the entries of two coordinates that vary")
	}
	down, across := t.Box[free[0]], t.Box[free[1]]
	var p grundy.Position
	for _, r := range t.Box {
		p = append(p, r.Min)
	}
	var count int64
	for sum := range min(down.Max-down.Min, across.Max-across.Min) + 1 {
		for row := range sum + 1 {
			p[free[0]] = down.Min + row
			p[free[1]] = across.Min + sum - row
			entry, err := t.At(p)
			if err == nil && (entry == grundy.Outside || opt.Sorted && !slices.IsSorted(p[:t.Game.Heaps()])) {
				continue
			}
			if err == nil {
				err = visit(p, entry)
			}
			count++
			if err != nil || count == opt.Limit {
				return err
			}
		}
	}
	return nil
}
