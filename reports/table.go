package reports

import (
	"bufio"
	"cmp"
	"io"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/reports/internal/table"
)

// tableBuffer is what a pipe holds, so that a long table takes few writes.
const tableBuffer = 1 << 16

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
	// Pairs lists the losing positions of two coordinates as n, A, B and B − A, with A ≤ B. It implies Losing.
	Pairs bool
	// Column names the one that a BFile holds: a coordinate, or of pairs, A, B or difference.
	Column string
	// Antidiagonals makes a BFile of the entries of two coordinates.
	Antidiagonals bool
	// Genus, if set, is that of the same box, to show beside it.
	Genus *grundy.Genera
}

// WriteTable streams a table. Text and LaTeX are laid out for reading, as is
// Markdown with a Wrap. CSV, JSON, Markdown and BFile have a row a position.
func WriteTable(w io.Writer, t *grundy.Table, opt TableOptions) error {
	spec := cmp.Or(opt.Format, Text).spec()
	if spec.table == nil {
		return unsupported(opt.Format)
	}
	out := bufio.NewWriterSize(w, tableBuffer)
	err := spec.table(out, t, table.Options{
		Losing:        opt.Losing || opt.Pairs,
		Sorted:        opt.Sorted,
		Limit:         opt.Limit,
		Remoteness:    opt.Remoteness,
		Wrap:          opt.Wrap,
		Width:         opt.Width,
		Color:         opt.Color,
		Pairs:         opt.Pairs,
		Column:        opt.Column,
		Antidiagonals: opt.Antidiagonals,
		Genus:         opt.Genus,
	})
	if err != nil {
		return err
	}
	return out.Flush()
}
