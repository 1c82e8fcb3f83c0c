// Package chart decides what each kind of chart shows. Package figure then lays
// it out, and package canvas writes the file.
//
// Each kind has a file, with a function that returns its Kind, and a line in
// Kinds. Write checks the series against the Kind, has it fill a figure, and
// makes a title of the subject that it returns. The graph of moves and the chart
// of a sweep do not start from tables, so each has a function of its own.
package chart

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/grundy/study"
	"github.com/sprague/sprague/reports/internal/figure"
	"github.com/sprague/sprague/reports/internal/phrase"
)

// mostSeries is the number of colours that the palette tells apart.
const mostSeries = 8

// A Series is a reports.Series, which describes it.
type Series struct {
	Label  string
	Table  *grundy.Table
	Period grundy.Period
	Lines  []study.Line
	Color  func(p grundy.Position) (int64, error)
}

// coordinates gives the indexes of the first and the last coordinate that vary.
func (s Series) coordinates() (x, y int) {
	free := s.Table.Box.Free()
	return free[0], free[len(free)-1]
}

// ranges gives the ranges of those two coordinates.
func (s Series) ranges() (x, y grundy.Range) {
	first, last := s.coordinates()
	return s.Table.Box[first], s.Table.Box[last]
}

// variables names those that a label may speak of.
func (s Series) variables() []string {
	var names []string
	for _, r := range s.Table.Box {
		names = append(names, r.Name)
	}
	return names
}

// colorOf is 0 if the series has no Color.
func (s Series) colorOf(p grundy.Position) (int64, error) {
	if s.Color == nil {
		return 0, nil
	}
	return s.Color(p)
}

// Options are those of reports.ChartOptions, which describes them.
type Options struct {
	figure.Options
	Kind       string
	Wrap       int64
	NoLines    bool
	ColorLabel string
}

// Write draws the tables of one or more games.
func Write(w io.Writer, series []Series, opt Options) error {
	kind, err := kindFor(series, opt.Kind)
	if err != nil {
		return err
	}
	f, err := figure.New(opt.Options)
	if err != nil {
		return err
	}
	series = slices.Clone(series)
	for i, s := range series {
		series[i].Label = cmp.Or(s.Label, phrase.GameName(s.Table.Game))
	}
	if series[0].Color != nil && kind.hasNoPositions {
		return fmt.Errorf("the %s chart shows no positions that could be coloured", kind.Name)
	}
	subject, err := kind.draw(f, series, opt)
	if err != nil {
		return err
	}
	return f.Write(w, title(series, subject))
}

// kindFor finds the kind of this name, or the default, and checks that it can show the series.
func kindFor(series []Series, name string) (Kind, error) {
	if len(series) == 0 || len(series) > mostSeries {
		return Kind{}, fmt.Errorf("a chart shows from 1 to %d games", mostSeries)
	}
	if slices.ContainsFunc(series, func(s Series) bool { return s.Table == nil }) {
		return Kind{}, errors.New("each series of a chart needs a Table")
	}
	first := series[0].Table.Box
	kind, err := Choose(name, first)
	if err != nil {
		return Kind{}, err
	}
	for _, s := range series[1:] {
		if err := kind.suits(s.Table.Box); err != nil {
			return Kind{}, err
		}
		if kind.free != nil && len(s.Table.Box.Free()) != len(first.Free()) {
			return Kind{}, errors.New("the games of one chart must have the same number of free coordinates")
		}
	}
	return kind, nil
}
