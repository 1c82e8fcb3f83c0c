// Package reports writes the results of packages grundy and study as tables,
// charts, documents and code. It computes no game.
//
// Text that comes from a rule, such as its name, stays text in every format.
package reports

import (
	"bufio"
	"errors"
	"io"
	"slices"

	"github.com/sprague/sprague/grundy"
)

// TableOptions say how to write a table. The zero value is plain text.
type TableOptions struct {
	Format Format
	// Losing lists the losing positions alone.
	Losing bool
	// Sorted leaves out the positions whose heaps are not ascending.
	Sorted bool
	// Limit, if positive, is the most positions to write.
	Limit int64
	// Remoteness, if set, is a table of the same box to show beside this one.
	Remoteness *grundy.Table
	// Wrap is the number of heaps in a row of a layout for reading; 0 picks one.
	Wrap int
	// Width is the most characters in a line of text; 0 is no limit.
	Width int
	// Color marks the losing positions of text with terminal escapes too.
	Color bool
}

// WriteTable streams a table. Text and LaTeX are laid out for reading, as is
// Markdown with a Wrap. CSV, JSON, Markdown and BFile have a row a position.
func WriteTable(w io.Writer, t *grundy.Table, opt TableOptions) error {
	out := bufio.NewWriterSize(w, 1<<16)
	var err error
	switch {
	case opt.Format == Text || opt.Format == "":
		err = writeText(out, t, opt)
	case opt.Format == LaTeX:
		err = layOut(t, opt, func(s *sheet) error { return s.writeLaTeX(out) })
	case opt.Format == Markdown && opt.Wrap > 0:
		err = layOut(t, opt, func(s *sheet) error { return s.writeMarkdown(out) })
	default:
		err = writeRows(out, t, opt)
	}
	if err != nil {
		return err
	}
	return out.Flush()
}

// each visits the positions that the options select.
func (opt TableOptions) each(t *grundy.Table, visit func(p grundy.Position, entry int64) error) (err error) {
	heaps, count := t.Game.Heaps(), int64(0)
	selected := func(p grundy.Position, entry int64) bool {
		if opt.Sorted && !slices.IsSorted(p[:heaps]) {
			return true
		}
		count++
		err = visit(p, entry)
		return err == nil && count != opt.Limit
	}
	var failed error
	if opt.Losing {
		failed = t.EachLosing(func(p grundy.Position) bool { return selected(p, 0) })
	} else {
		failed = t.Each(selected)
	}
	return errors.Join(failed, err)
}

func names(box grundy.Box) []string {
	all := make([]string, len(box))
	for i, r := range box {
		all[i] = r.Name
	}
	return all
}
