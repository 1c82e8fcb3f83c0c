package sweepfile

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"
)

// These are as version 1 of the format has them.
const (
	gameColumn    = "game"
	gamesColumn   = "games"
	sweepColumn   = "sweep"
	codeColumn    = "code"
	densityColumn = "density"

	fingerprintLength = 11
	densityDigits     = 4 // significant ones
)

// A row is one game of a sweep.
type row struct {
	cells []string
	game  int64
	sweep identity
	line  int
}

// An identity is the part of the stamp that all rows of a sweep share.
type identity struct {
	games       int64
	fingerprint string
}

// newRow mends the cells, and reads the stamp.
func newRow(columns, cells []string) (row, error) {
	for i, cell := range cells {
		if !utf8.ValidString(cell) {
			return row{}, errors.New("the line is not UTF-8; save the file as CSV in UTF-8")
		}
		mended, ok := mend(columns[i], cell)
		if !ok {
			return row{}, fmt.Errorf("%s is %.40q, which is not how a sweep writes a number; "+
				"write it in plain digits, or delete the row and run the sweep again", columns[i], cell)
		}
		cells[i] = mended
	}
	game, gameErr := strconv.ParseInt(cells[slices.Index(columns, gameColumn)], 10, 64)
	games, gamesErr := strconv.ParseInt(cells[slices.Index(columns, gamesColumn)], 10, 64)
	if gameErr != nil || gamesErr != nil || game < 1 || game > games {
		return row{}, errors.New("game must be a number from 1 to games; delete the row and run the sweep again")
	}
	sweep := identity{games: games, fingerprint: cells[slices.Index(columns, sweepColumn)]}
	return row{cells: cells, game: game, sweep: sweep}, nil
}

// mend undoes what a spreadsheet does to a number. It fails if digits may have
// been lost, as in 1.23E+11, or if the reading is in doubt, as in 1,234.
func mend(column, cell string) (mended string, ok bool) {
	if cell == "" {
		return "", true
	}
	switch column {
	case densityColumn:
		return mendDensity(cell)
	case codeColumn:
		return cell, true
	case "period", "preperiod", "saltus", "largest", "checked_to", gameColumn, gamesColumn:
		whole := withoutZeroFraction(cell)
		return whole, isDigits(whole)
	}
	// A parameter, a value or text.
	if whole := withoutZeroFraction(cell); isDigits(strings.TrimPrefix(whole, "-")) {
		return whole, true
	}
	isOtherNumber := strings.Trim(cell, "0123456789+-.,eE") == ""
	return cell, !isOtherNumber
}

func isDigits(text string) bool {
	return text != "" && !strings.ContainsFunc(text, func(r rune) bool { return r < '0' || r > '9' })
}

// withoutZeroFraction turns 12.0 and 12.00 into 12. It leaves 12.000, which may be twelve thousand.
func withoutZeroFraction(cell string) string {
	whole, fraction, _ := strings.Cut(cell, ".")
	if fraction == "0" || fraction == "00" {
		return whole
	}
	return cell
}

// mendDensity writes 0.5 as 0.5000, and 1.2E-05 as 0.00001200.
func mendDensity(cell string) (mended string, ok bool) {
	density, err := strconv.ParseFloat(cell, 64)
	isShare := density >= 0 && density <= 1
	if err != nil || !isShare {
		return "", false
	}
	if !strings.HasPrefix(cell, "0.") || !isDigits(cell[len("0."):]) {
		cell = strconv.FormatFloat(density, 'f', -1, 64)
	}
	places := densityDigits
	if density > 0 {
		_, fraction, _ := strings.Cut(cell, ".")
		places += len(fraction) - len(strings.TrimLeft(fraction, "0"))
	}
	return withPlaces(cell, places), true
}

// withPlaces adds zeros to a number until it has so many places after the point.
func withPlaces(number string, places int) string {
	whole, fraction, _ := strings.Cut(number, ".")
	if len(fraction) >= places {
		return number
	}
	return whole + "." + fraction + strings.Repeat("0", places-len(fraction))
}

// codePlaces is the number of digits after the point of a row's octal code, or 0.
func (r row) codePlaces(columns []string) int {
	place := slices.Index(columns, codeColumn)
	if place < 0 {
		return 0
	}
	_, fraction, _ := strings.Cut(r.cells[place], ".")
	if !isDigits(fraction) {
		return 0
	}
	return len(fraction)
}

// padCode gives back the zeros of a code such as 0.70, which a spreadsheet takes for 0.7.
func (r row) padCode(columns []string, places int) {
	place := slices.Index(columns, codeColumn)
	if place >= 0 && isDigits(strings.Replace(r.cells[place], ".", "", 1)) {
		r.cells[place] = withPlaces(r.cells[place], places)
	}
}
