// Package table writes a grundy.Table, in one of two ways.
//
// For a program, it streams a row for each position (rows.go). For a reader, it
// lays the entries out on pages (page.go), and writes each page as soon as it is
// full. Neither way holds more than a small part of the output in memory.
//
// The losing pairs of two heaps have a layout of their own (pairs.go).
//
// Each format has a file, with a function of type Writer.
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

// A Writer writes a table in one format. Its caller flushes out.
type Writer func(out *bufio.Writer, t *grundy.Table, opt Options) error

// Options are those of reports.TableOptions, which describes them.
type Options struct {
	Losing        bool
	Sorted        bool
	Limit         int64
	Remoteness    *grundy.Table
	Wrap          int
	Width         int
	Color         bool
	Pairs         bool
	Column        string
	Antidiagonals bool
	Genus         *grundy.Genera
}

// hasExtras reports whether a row has more to show than its entry.
func (opt Options) hasExtras() bool { return opt.Remoteness != nil || opt.Genus != nil }

// extras gives the cells of those columns. The remoteness is empty for a draw, and if it is not known.
func (opt Options) extras(p grundy.Position) (remoteness string, genus grundy.Genus, err error) {
	if opt.Remoteness != nil {
		entry, err := opt.Remoteness.At(p)
		if err != nil {
			return "", grundy.Genus{}, err
		}
		if entry >= 0 {
			remoteness = number(entry)
		}
	}
	if opt.Genus != nil {
		genus, err = opt.Genus.At(p)
	}
	return remoteness, genus, err
}

// each visits the positions that the options select.
func (opt Options) each(t *grundy.Table, visit func(p grundy.Position, entry int64) error) error {
	heaps := t.Game.Heaps()
	var count int64
	var visitErr, readErr error
	selected := func(p grundy.Position, entry int64) bool {
		if opt.Sorted && !slices.IsSorted(p[:heaps]) {
			return true
		}
		count++
		visitErr = visit(p, entry)
		return visitErr == nil && count != opt.Limit
	}
	if opt.Losing {
		readErr = t.EachLosing(func(p grundy.Position) bool { return selected(p, 0) })
	} else {
		readErr = t.Each(selected)
	}
	return errors.Join(readErr, visitErr)
}

// columns names the cells of a position's row.
func (opt Options) columns(t *grundy.Table) []string {
	var columns []string
	for _, r := range t.Box {
		columns = append(columns, r.Name)
	}
	switch {
	case opt.Losing:
	case t.Content == grundy.Remoteness:
		columns = append(columns, "remoteness", "outcome")
	default:
		columns = append(columns, "grundy", "outcome")
	}
	if opt.Remoteness != nil {
		columns = append(columns, "remoteness")
	}
	if opt.Genus != nil {
		columns = append(columns, "genus")
	}
	return columns
}

// CheckColumns refuses a name from a rule that an output needs for itself.
func CheckColumns(columns []string) error {
	for i, name := range columns {
		if slices.Contains(columns[:i], name) {
			return fmt.Errorf("the output has a column %s of its own: give the rule's %s another name", name, name)
		}
	}
	return nil
}

func number(x int64) string { return strconv.FormatInt(x, 10) }

func joinEscaped(names []string, escape func(string) string, separator string) string {
	escaped := make([]string, len(names))
	for i, name := range names {
		escaped[i] = escape(name)
	}
	return strings.Join(escaped, separator)
}
