package summary

import (
	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/grundy/study"
)

// densityScale turns a density into a whole number to rank by, with all the
// digits that a float64 is sure to hold.
const densityScale = 1e15

// A column is a result of a sweep that can be ranked.
type column struct {
	name string
	// value is negative for a row that has none.
	value func(study.Row) int64
	// isFraction says that value keeps only the order, so it is neither fitted nor drawn.
	isFraction bool
}

// The columns that are used when none is named.
const (
	periodColumn = "period"
	atColumn     = "at"
)

func columns() []column {
	return []column{
		{name: periodColumn, value: func(r study.Row) int64 { return ifPeriodic(r, r.Period.Length) }},
		{name: "preperiod", value: func(r study.Row) int64 { return ifPeriodic(r, r.Period.Preperiod) }},
		{name: "saltus", value: func(r study.Row) int64 { return ifPeriodic(r, r.Period.Saltus) }},
		{name: "largest", value: func(r study.Row) int64 { return r.Largest }},
		{name: "density", value: scaledDensity, isFraction: true},
		{name: atColumn, value: func(r study.Row) int64 { return r.At }},
	}
}

// Columns lists what rows can be ranked by.
func Columns() []string {
	var names []string
	for _, c := range columns() {
		names = append(names, c.name)
	}
	return names
}

func findColumn(name string) (column, bool) {
	for _, c := range columns() {
		if c.name == name {
			return c, true
		}
	}
	return column{}, false
}

func ifPeriodic(r study.Row, value int64) int64 {
	if r.Period.Length == 0 {
		return grundy.Unknown
	}
	return value
}

func scaledDensity(r study.Row) int64 {
	if r.Period.CheckedTo == grundy.Unknown {
		return grundy.Unknown
	}
	return int64(r.Density * densityScale)
}
