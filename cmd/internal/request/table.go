package request

import (
	"context"
	"errors"
	"slices"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/reports"
)

// A table with a limit is computed in ever longer starts, until one has enough rows.
const (
	shortestStart = 64 // a shorter one costs as much, since setting up outweighs it
	startGrowth   = 4  // so that all the starts that fall short cost a third of the last
)

// WidestWrap bounds a row, which is laid out in memory before it is written.
const WidestWrap = 10_000

// A TableQuestion says which rows and columns a table has.
type TableQuestion struct {
	// Losing keeps only the losing positions, and Sorted those whose heaps ascend.
	Losing, Sorted bool
	// Value, if positive, makes Losing keep the positions of that value instead.
	Value int64
	// Where, if not empty, is an expression that the positions must pass.
	Where string
	// Limit, if positive, is the most positions wanted.
	Limit int64
	// Remoteness adds how long the game lasts.
	Remoteness bool
	// Genus adds the genus.
	Genus bool
	// Claims takes the values from the rule's claim.
	Claims bool
	// BFile says that the table is for the OEIS, which takes no gaps in a sequence.
	BFile bool
}

// Validate reports whether the question can be answered for any game.
func (q TableQuestion) Validate() error {
	if q.Claims && q.Remoteness {
		return errors.New("a claim says nothing of remoteness: give --claims or --remoteness")
	}
	return nil
}

// A Table holds the arguments of [reports.WriteTable].
type Table struct {
	Entries *grundy.Table
	// Options say which rows and columns to write. The format and the layout are the caller's to add.
	Options reports.TableOptions
}

// TableBox is the box that Table would compute, without a limit on its rows.
func (r Request) TableBox(g *Game) (grundy.Box, error) {
	box, _, err := r.box(g.Game, tableReach)
	return box, err
}

// Table computes the values or the outcomes of a box.
func (r Request) Table(ctx context.Context, g *Game, q TableQuestion) (Table, error) {
	if err := q.Validate(); err != nil {
		return Table{}, err
	}
	fallback := tableReach
	if q.Limit > 0 {
		fallback = limitedTableReach
	}
	box, open, err := r.box(g.Game, fallback)
	if err != nil {
		return Table{}, err
	}
	entries, err := r.entries(ctx, g, box, q)
	if err != nil {
		return Table{}, err
	}
	rows := reports.TableOptions{Losing: q.Losing, Sorted: q.Sorted, Limit: q.Limit}
	if q.Remoteness {
		rows.Remoteness, err = grundy.Tabulate(ctx, g.Game, entries.Box, grundy.Remoteness, r.options())
		if err != nil {
			return Table{}, err
		}
	}
	if q.Genus {
		rows.Genus, err = grundy.TabulateGenus(ctx, g.Game, entries.Box, r.options())
		if err != nil {
			return Table{}, err
		}
	}
	r.warnIfUndecided(entries)
	if open && q.Limit > 0 {
		r.warnIfShort(entries, q)
	}
	if q.BFile && len(entries.Box.Free()) <= 1 { // any other is numbered without gaps
		r.warnIfNoSequence(entries, q)
	}
	return Table{Entries: entries, Options: rows}, nil
}

func (r Request) entries(ctx context.Context, g *Game, box grundy.Box, q TableQuestion) (*grundy.Table, error) {
	wanted, err := newSelection(g.origin(), q.Value, q.Where)
	if err != nil {
		return nil, err
	}
	if q.Claims {
		t, err := grundy.TabulateClaim(ctx, g.Game, box, r.options())
		if err != nil {
			return nil, err
		}
		r.notify(Notice{Kind: Remark, Text: "these values are claimed, not computed: they come from " + t.Method})
		return wanted.of(t)
	}
	t, err := r.tabulateEnough(ctx, g.Game, box, q, wanted)
	if err != nil {
		return nil, adviseOnTable(err, g.Game, q)
	}
	r.describeTable(g.made, t)
	return t, nil
}

// tabulateEnough computes the box, or under a limit, just enough of its start.
func (r Request) tabulateEnough(
	ctx context.Context, g *grundy.Game, box grundy.Box, q TableQuestion, wanted selection,
) (*grundy.Table, error) {
	content := contentFor(q.Losing)
	free := box.Free()
	if q.Limit == 0 || len(free) == 0 {
		return r.tabulate(ctx, g, box, content, wanted)
	}
	slowest := free[0]
	whole := box[slowest]
	for span := max(q.Limit, shortestStart); span < (whole.Max-whole.Min)/startGrowth; span *= startGrowth {
		start := slices.Clone(box)
		start[slowest].Max = whole.Min + span
		t, err := r.tabulate(ctx, g, start, content, wanted)
		if err != nil {
			return nil, err
		}
		rows, err := countRows(t, q)
		if err != nil {
			return nil, err
		}
		if rows == q.Limit {
			return t, nil
		}
	}
	return r.tabulate(ctx, g, box, content, wanted)
}

// warnIfShort says that a default box ended before the limit did.
func (r Request) warnIfShort(t *grundy.Table, q TableQuestion) {
	rows, err := countRows(t, q)
	if err == nil && rows < q.Limit { // an error comes again when the table is written
		r.warn("%v has only %d of the %d positions asked for; --to looks further", t.Box, rows, q.Limit)
	}
}

// countRows counts the positions that will be written, up to the limit.
func countRows(t *grundy.Table, q TableQuestion) (rows int64, err error) {
	heaps := t.Game.Heaps()
	err = t.Each(func(p grundy.Position, entry int64) bool {
		leftOut := q.Losing && entry != 0 || q.Sorted && !slices.IsSorted(p[:heaps])
		if !leftOut {
			rows++
		}
		return rows < q.Limit
	})
	return rows, err
}
