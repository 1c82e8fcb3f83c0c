package reports

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/grundy/study"
	"github.com/sprague/sprague/reports/internal/escape"
	"github.com/sprague/sprague/reports/internal/phrase"
)

// A SweepFormat gives the lines of a sweep one by one, as Text, CSV, or JSON
// with an object a line.
type SweepFormat struct {
	Format Format
	// Names are those of the rows' labels.
	Names []string
	// At and Check add the columns of those questions.
	At, Check bool
	// Games and ID say which sweep a row belongs to. They end each row of CSV,
	// after its number, so that files can be resumed and merged.
	Games int64
	ID    string
}

func (s *SweepFormat) columns() []string {
	columns := append(slices.Clone(s.Names), "period", "preperiod", "saltus", "basis", "largest", "density", "checked_to")
	if s.At {
		columns = append(columns, "at")
	}
	if s.Check {
		columns = append(columns, "claim")
	}
	if columns = append(columns, "note"); s.Format == CSV {
		columns = append(columns, "game", "games", "sweep")
	}
	return columns
}

// Validate reports whether each column has a name of its own.
func (s *SweepFormat) Validate() error { return distinct(s.columns()) }

// Header is the first line, if the format has one.
func (s *SweepFormat) Header() string {
	if s.Format == JSON {
		return ""
	}
	return s.line(s.columns())
}

// Row is the line for one game.
func (s *SweepFormat) Row(r study.Row) string {
	known := func(x int64, is bool) string {
		if !is {
			return ""
		}
		return number(x)
	}
	p, density, note := r.Period, "", ""
	if p.CheckedTo >= 0 {
		places := 4
		for x := r.Density; x > 0 && x < 0.1; x *= 10 { // four significant digits
			places++
		}
		density = strconv.FormatFloat(r.Density, 'f', places, 64)
	}
	cells := make([]string, len(s.Names), len(s.Names)+13)
	copy(cells, r.Labels)
	cells = append(cells, known(p.Length, p.Length > 0), known(p.Preperiod, p.Length > 0), known(p.Saltus, p.Length > 0), string(p.Basis),
		known(r.Largest, r.Largest >= 0), density, known(p.CheckedTo, p.CheckedTo >= 0))
	if s.At {
		cells = append(cells, known(r.At, r.At >= 0))
	}
	if s.Check && r.Verdict == nil {
		cells = append(cells, "")
	} else if s.Check && r.Verdict.Counterexample == nil {
		cells = append(cells, "holds")
	} else if s.Check {
		cells = append(cells, "fails at "+r.Verdict.Counterexample.String())
	}
	if r.Err != nil {
		note, _, _ = strings.Cut(r.Err.Error(), "\n")
	}
	if cells = append(cells, note); s.Format == CSV {
		cells = append(cells, number(r.Number), number(s.Games), s.ID)
	}
	return s.line(cells)
}

func (s *SweepFormat) line(cells []string) string {
	numeric := func(cell string) bool {
		return cell != "" && !strings.ContainsFunc(strings.TrimPrefix(cell, "-"), func(r rune) bool { return (r < '0' || r > '9') && r != '.' })
	}
	switch s.Format {
	case CSV:
		for i, cell := range cells {
			if cell != "" && !numeric(cell) {
				cells[i] = escape.CSV(cell)
			}
		}
		return strings.Join(cells, ",") + "\n"
	case JSON:
		for i, name := range s.columns() {
			if cells[i] == "" {
				cells[i] = "null"
			} else if !numeric(cells[i]) || name == "code" {
				cells[i] = escape.JSON(cells[i])
			}
			cells[i] = escape.JSON(name) + ":" + cells[i]
		}
		return "{" + strings.Join(cells, ",") + "}\n"
	}
	// Rows stream, so the columns cannot be fitted to them.
	for i, name := range s.columns()[:len(cells)-1] {
		cells[i] = fmt.Sprintf("%*s", max(len(name), 8), escape.Plain(cmp.Or(cells[i], "-")))
	}
	return strings.TrimRight(escape.Plain(strings.Join(cells, "  ")), " ") + "\n"
}

// WriteSweepChart draws a result across a family: a curve for one parameter,
// and a heat map for two.
func WriteSweepChart(w io.Writer, result string, names []string, points []study.Point, opt ChartOptions) error {
	if len(points) == 0 || len(names) == 0 || len(names) > 2 {
		return errors.New("a chart of a family needs results, for one or two parameters that are numbers")
	}
	f, err := newFigure(opt)
	if err != nil {
		return err
	}
	x, y := grundy.Range{Name: names[0], Min: points[0].X, Max: points[0].X}, grundy.Range{Name: names[len(names)-1], Min: points[0].Y, Max: points[0].Y}
	var top int64
	for _, p := range points {
		x.Min, x.Max, y.Min, y.Max, top = min(x.Min, p.X), max(x.Max, p.X), min(y.Min, p.Y), max(y.Max, p.Y), max(top, p.Value)
	}
	title := phrase.Capitalize(escape.Plain(result + " by " + strings.Join(names, " and ")))
	if len(names) == 2 {
		if max(float64(x.Max)-float64(x.Min), float64(y.Max)-float64(y.Min)) > 1e12 {
			return errors.New("the parameters lie too far apart for a heat map")
		}
		f.scale = &colorScale{label: result, top: top, mono: f.Mono}
		f.addGrid("", x, y, func(yield func(column, row, value int64)) error {
			for _, p := range points {
				yield(p.X-x.Min, p.Y-y.Min, p.Value)
			}
			return nil
		})
		return f.write(w, title)
	}
	curve := func(v view) error {
		for i := 1; i < len(points) && len(points) <= 500; i++ {
			v.line(pen(f.ink(0), 0), float64(points[i-1].X), float64(points[i-1].Value), float64(points[i].X), float64(points[i].Value))
		}
		return nil
	}
	marks := f.scatter(func(yield func(x, y float64)) error {
		for _, p := range points {
			yield(float64(p.X), float64(p.Value))
		}
		return nil
	}, f.mark(0))
	f.panels = []*panel{{x: rangeAxis(x), y: rangeAxis(grundy.Range{Name: result, Max: top}), layers: []func(view) error{curve, marks}}}
	return f.write(w, title)
}
