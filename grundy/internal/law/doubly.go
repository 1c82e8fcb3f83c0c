package law

import (
	"fmt"
	"slices"
	"strings"

	"github.com/sprague/sprague/grundy/formula"
)

// mostEntriesShown keeps the rows of a table to about two lines of text.
const mostEntriesShown = 64

// A Repeat is the period of a table along one of its coordinates.
type Repeat struct{ Period, Preperiod int64 }

// Span is how many values of the coordinate reach to the end of the first period.
func (r Repeat) Span() int64 { return r.Preperiod + r.Period }

func (r Repeat) text(coordinate string) string {
	return fmt.Sprintf("period %d in %s from %s = %d", r.Period, coordinate, coordinate, r.Preperiod)
}

// reduce is the least value of the coordinate that has the same entries as x.
func (r Repeat) reduce(x *formula.Expr) *formula.Expr {
	if r.Preperiod == 0 {
		return remainder(x, r.Period)
	}
	// Below the preperiod the minimum is x, and abs keeps the remainder defined.
	beyond := apply("abs", plus(x, -r.Preperiod))
	return apply("min", x, plus(remainder(beyond, r.Period), r.Preperiod))
}

// DoublyPeriodic says that a table repeats along each of its two coordinates.
type DoublyPeriodic struct {
	First, Second Repeat
	// Table has First.Span() rows of Second.Span() entries.
	Table []int64
}

// Kind is KindPeriod.
func (d DoublyPeriodic) Kind() Kind { return KindPeriod }

// Length counts the entries of the table.
func (d DoublyPeriodic) Length() int { return len(d.Table) }

// Func is a function of two coordinates.
func (d DoublyPeriodic) Func() formula.Func {
	row := d.First.reduce(argument(0))
	column := d.Second.reduce(argument(1))
	index := plusTimes(times(d.Second.Span(), row), 1, column)
	return formula.Func{{Then: lookUp(d.Table, index)}}
}

// Sentence gives both periods.
func (d DoublyPeriodic) Sentence(of Subject) string {
	a, b := of.Coordinates[0], of.Coordinates[1]
	return fmt.Sprintf("%s have %s, and %s.", of.entries(), d.First.text(a), d.Second.text(b))
}

// Symbols gives the two equations and the start of the table.
func (d DoublyPeriodic) Symbols(of Subject) string {
	a, b := of.Coordinates[0], of.Coordinates[1]
	rows := rowsText(d.Table, int(d.Second.Span()))
	return fmt.Sprintf("%s = %s = %s, from the rows %s",
		of.callAt(plusText(a, d.First.Period), b), of.callAt(a, plusText(b, d.Second.Period)), of.callAt(a, b), rows)
}

// rowsText writes the start of a table whose rows have some width.
func rowsText(table []int64, width int) string {
	if width == 0 {
		return "[]"
	}
	rowText := func(row []int64) string { return "[" + entriesText(row, mostEntriesShown) + "]" }
	rows := listText(slices.Collect(slices.Chunk(table, width)), max(mostEntriesShown/width, 1), rowText)
	return "[" + strings.ReplaceAll(rows, ",", "") + "]"
}
