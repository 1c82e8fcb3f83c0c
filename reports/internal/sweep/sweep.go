// Package sweep writes the results of a family of games, a line for each game.
//
// A result first becomes cells, which are the same in every format, and empty
// where something is not known. Each line stands alone, so that a sweep can be
// read while it runs, and resumed where it stopped.
package sweep

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/grundy/study"
	"github.com/sprague/sprague/reports/internal/escape"
)

const (
	// densityDigits is the significant digits of a density.
	densityDigits = 4
	// textColumn is the least width of a column of text. Lines stream, so the
	// columns cannot be fitted to them.
	textColumn = 8
)

// Columns choose the cells of a line.
type Columns struct {
	// Names are those of the rows' labels, which come first.
	Names []string
	// At and Check add the answers to those questions.
	At, Check bool
	// AtBasis adds the basis of At. The columns of CSV are fixed, so there only the note has it.
	AtBasis bool
	// Resumable ends each line with the game's number, Games and ID.
	Resumable bool
	Games     int64
	ID        string
}

// Header names the columns.
func (c Columns) Header() []string {
	names := slices.Clone(c.Names)
	names = append(names, "period", "preperiod", "saltus", "basis", "largest", "density", "checked_to")
	if c.At {
		names = append(names, "at")
	}
	if c.AtBasis {
		names = append(names, "at_basis")
	}
	if c.Check {
		names = append(names, "claim")
	}
	names = append(names, "note")
	if c.Resumable {
		names = append(names, "game", "games", "sweep")
	}
	return names
}

// Cells has one cell for each name of Header.
func (c Columns) Cells(r study.Row) []string {
	const mostResults = 14 // the cells after the labels, when all are asked for
	cells := make([]string, len(c.Names), len(c.Names)+mostResults)
	copy(cells, r.Labels)
	period := r.Period
	if period.Length > 0 {
		cells = append(cells, number(period.Length), number(period.Preperiod), number(period.Saltus))
	} else {
		cells = append(cells, "", "", "")
	}
	cells = append(cells, string(period.Basis), numberIfKnown(r.Largest), density(r), numberIfKnown(period.CheckedTo))
	if c.At {
		cells = append(cells, numberIfKnown(r.At))
	}
	if c.AtBasis {
		cells = append(cells, string(r.AtBasis))
	}
	if c.Check {
		cells = append(cells, claim(r.Verdict))
	}
	cells = append(cells, note(r))
	if c.Resumable {
		cells = append(cells, number(r.Number), number(c.Games), c.ID)
	}
	return cells
}

func number(x int64) string { return strconv.FormatInt(x, 10) }

func numberIfKnown(x int64) string {
	if x < 0 {
		return ""
	}
	return number(x)
}

// density has no exponent however small it is, so that it sorts as a plain number.
func density(r study.Row) string {
	if r.Period.CheckedTo < 0 {
		return ""
	}
	places := densityDigits
	for x := r.Density; x > 0 && x < 0.1; x *= 10 {
		places++
	}
	return strconv.FormatFloat(r.Density, 'f', places, 64)
}

func claim(v *grundy.Verdict) string {
	switch {
	case v == nil:
		return ""
	case v.Counterexample == nil:
		return "holds"
	}
	return "fails at " + v.Counterexample.String()
}

// note says that a value is not certain, and gives the first line of an error.
func note(r study.Row) string {
	var remarks []string
	if r.AtBasis == grundy.Claimed || r.AtBasis == grundy.Observed {
		remarks = append(remarks, fmt.Sprintf("at is %s (checked up to %d)", r.AtBasis, r.AtCheckedTo))
	}
	if r.Err != nil {
		line, _, _ := strings.Cut(r.Err.Error(), "\n")
		remarks = append(remarks, line)
	}
	return strings.Join(remarks, "; ")
}

// CSV joins cells into a line. A negative number is not escaped as a formula.
func CSV(cells []string) string {
	fields := make([]string, len(cells))
	for i, cell := range cells {
		if cell == "" || isNumber(cell) {
			fields[i] = cell
		} else {
			fields[i] = escape.CSV(cell)
		}
	}
	return strings.Join(fields, ",") + "\n"
}

// JSON makes an object of the cells, with the header's names as its keys.
func JSON(header, cells []string) string {
	members := make([]string, len(cells))
	for i, cell := range cells {
		var value string
		switch {
		case cell == "":
			value = "null"
		case isNumber(cell) && header[i] != "code": // an octal code such as 0.070 only looks like one
			value = cell
		default:
			value = escape.JSON(cell)
		}
		members[i] = escape.JSON(header[i]) + ":" + value
	}
	return "{" + strings.Join(members, ",") + "}\n"
}

// Text aligns the cells below the header, but for the last, which is the note.
func Text(header, cells []string) string {
	fields := make([]string, len(cells))
	last := len(cells) - 1
	for i, cell := range cells[:last] {
		fields[i] = fmt.Sprintf("%*s", max(len(header[i]), textColumn), escape.Plain(cmp.Or(cell, "-")))
	}
	fields[last] = escape.Plain(cells[last])
	return strings.TrimRight(strings.Join(fields, "  "), " ") + "\n"
}

// isNumber reports whether a cell has only digits and points, after any minus sign.
func isNumber(cell string) bool {
	for _, r := range strings.TrimPrefix(cell, "-") {
		if r != '.' && (r < '0' || r > '9') {
			return false
		}
	}
	return true
}
