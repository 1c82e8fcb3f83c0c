// Package summary keeps what matters of a sweep's rows as they go by.
//
// One column is the sweep's result. Rows are ranked by it, and under a limit on
// their number, the worse ones are dropped now and then. For one or two whole
// parameters the results are also kept as points, to fit a law to and to draw.
package summary

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/grundy/study"
)

const (
	mostPoints     = 1 << 20 // more than a chart can show or a law needs
	mostParameters = 2       // of a point
	bytesPerRow    = 600     // a generous estimate, with its labels and the slack of the slice
	// spareRows are kept beyond the top ones, so that even a short ranking is seldom sorted.
	spareRows = 64
)

// Options say what to keep.
type Options struct {
	// Names are those of the rows' labels.
	Names []string
	// HasAt says that the rows have the value of a position, which is then the default result.
	HasAt bool
	// Sort, if not empty, is the column to rank by, one of [Columns].
	Sort string
	// Top, if positive, ranks the rows and keeps so many.
	Top int64
	// Memory is the most bytes that ranked rows may take.
	Memory int64
}

// A Summary takes the rows of one sweep, in their order.
type Summary struct {
	options Options
	result  column
	ranked  []study.Row
	points  []study.Point
	refuted *study.Row
}

// New fails if the rows will have no column to match Sort.
func New(opt Options) (*Summary, error) {
	name := periodColumn
	if opt.HasAt {
		name = atColumn
	}
	result, ok := findColumn(cmp.Or(opt.Sort, name))
	if !ok {
		return nil, fmt.Errorf("--sort %s: the columns are %s", opt.Sort, strings.Join(Columns(), ", "))
	}
	if result.name == atColumn && !opt.HasAt {
		return nil, errors.New("--sort at needs a position: give it with --at")
	}
	return &Summary{options: opt, result: result}, nil
}

// Result names the column that is ranked, fitted and drawn.
func (s *Summary) Result() string { return s.result.name }

// Ranks reports whether the rows are held back for Ranking.
func (s *Summary) Ranks() bool { return s.options.Sort != "" || s.options.Top > 0 }

// CheckDrawable reports whether the points will make a chart.
func (s *Summary) CheckDrawable() error {
	parameters := len(s.options.Names)
	if parameters == 0 || parameters > mostParameters {
		return fmt.Errorf("--plot needs one or two parameters that vary, and this sweep has %d", parameters)
	}
	if s.result.isFraction {
		return fmt.Errorf("--plot draws whole numbers, so it cannot draw the %s", s.result.name)
	}
	return nil
}

// Add takes in a row. It fails if a ranking outgrows the memory.
func (s *Summary) Add(row study.Row) error {
	if s.refuted == nil && row.Verdict != nil && row.Verdict.Counterexample != nil {
		s.refuted = new(row)
	}
	s.addPoint(row.Labels, s.result.value(row))
	if !s.Ranks() {
		return nil
	}
	s.ranked = append(s.ranked, row)
	held := int64(len(s.ranked))
	if s.options.Top > 0 && held/2-spareRows > s.options.Top {
		s.sortAndTrim()
		return nil
	}
	if held*bytesPerRow > s.options.Memory {
		return &grundy.LimitError{Limit: "memory", Reason: "--sort keeps every row, unless --top is given"}
	}
	return nil
}

// AddStored takes in a row that an earlier run wrote, so that the law is that of
// all the games. It does not rank it.
func (s *Summary) AddStored(columns, cells []string) {
	value, err := strconv.ParseInt(cells[slices.Index(columns, s.result.name)], 10, 64)
	if err == nil { // else the game has no result
		s.addPoint(cells[:len(s.options.Names)], value)
	}
}

// addPoint places a result at its parameters, if those are one or two numbers.
func (s *Summary) addPoint(labels []string, value int64) {
	if value < 0 || s.result.isFraction || len(s.points) >= mostPoints {
		return
	}
	if len(labels) == 0 || len(labels) > mostParameters {
		return
	}
	var place [mostParameters]int64
	for i, label := range labels {
		if strings.HasPrefix(label, "{") { // a set; ParseInt would allocate an error for every row
			return
		}
		number, err := strconv.ParseInt(label, 10, 64)
		if err != nil {
			return
		}
		place[i] = number
	}
	s.points = append(s.points, study.Point{X: place[0], Y: place[1], Value: value})
}

func (s *Summary) sortAndTrim() {
	slices.SortStableFunc(s.ranked, func(a, b study.Row) int {
		return cmp.Compare(s.result.value(b), s.result.value(a))
	})
	if s.options.Top > 0 && int64(len(s.ranked)) > s.options.Top {
		s.ranked = s.ranked[:s.options.Top]
	}
}

// Ranking gives the rows that were held back, largest result first. Rows with
// the same result keep their order.
func (s *Summary) Ranking() []study.Row {
	s.sortAndTrim()
	return s.ranked
}

// Points gives the result for each game that has one.
func (s *Summary) Points() []study.Point { return s.points }

// Law looks for a formula of the result in the parameters. It may return nil.
func (s *Summary) Law(ctx context.Context) *study.Finding {
	if len(s.points) == 0 {
		return nil
	}
	return study.FindLaw(ctx, s.result.name, s.options.Names, s.points)
}

// Refuted is the first row in which the claim fails, or nil.
func (s *Summary) Refuted() *study.Row { return s.refuted }
