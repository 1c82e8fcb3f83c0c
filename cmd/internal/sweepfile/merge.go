package sweepfile

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"iter"
)

// A Merge is all the shards of one sweep.
type Merge struct {
	shards  []survey
	columns []string // in the order of the first file
	sweep   identity
}

// NewMerge reads the files, which may be named in any order, and refuses them
// unless they have each game of one sweep once.
func NewMerge(paths []string) (*Merge, error) {
	m := &Merge{}
	codePlaces := 0
	for _, path := range paths {
		shard, err := surveyFile(path, m.columns)
		if _, ok := errors.AsType[columnError](err); ok {
			return nil, fmt.Errorf("%w, unlike %s: one of them was edited, or belongs to another sweep", err, paths[0])
		}
		if err != nil {
			return nil, err
		}
		if err := m.add(shard); err != nil {
			return nil, err
		}
		codePlaces = max(codePlaces, shard.codePlaces)
	}
	for i := range m.shards {
		m.shards[i].codePlaces = codePlaces
	}
	if err := m.each(func([]string) error { return nil }); err != nil {
		return nil, err
	}
	return m, nil
}

func (m *Merge) add(shard survey) error {
	if shard.cutLine > 0 {
		return fmt.Errorf("%s ends in the middle of a row: run its shard again", shard.path)
	}
	m.columns = shard.columns
	if shard.rows == 0 {
		return nil
	}
	if len(m.shards) > 0 && shard.sweep != m.sweep {
		return fmt.Errorf("%s belongs to another sweep than %s", shard.path, m.shards[0].path)
	}
	m.sweep = shard.sweep
	m.shards = append(m.shards, shard)
	return nil
}

// Write writes the whole sweep, as one run would have.
func (m *Merge) Write(w io.Writer) error {
	out := csv.NewWriter(w)
	if err := out.Write(m.columns); err != nil {
		return err
	}
	if err := m.each(out.Write); err != nil {
		return err
	}
	out.Flush()
	return out.Error()
}

// each visits the rows of all shards in the order of their games.
func (m *Merge) each(visit func(cells []string) error) error {
	waiting := queue{}
	for _, shard := range m.shards {
		next, stop := iter.Pull2(shard.byGame())
		defer stop()
		if err := waiting.advance(&cursor{path: shard.path, next: next}); err != nil {
			return err
		}
	}
	for game := int64(1); game <= m.sweep.games; game++ {
		c, ok := waiting[game]
		if !ok {
			return fmt.Errorf("game %d of %d is missing: a shard is absent or unfinished", game, m.sweep.games)
		}
		if err := visit(c.row.cells); err != nil {
			return err
		}
		if err := waiting.advance(c); err != nil {
			return err
		}
		delete(waiting, game) // only here, so that advance finds a game that one file has twice
	}
	return nil
}

// A cursor stands at one row of a shard.
type cursor struct {
	path string
	row  row
	next func() (row, error, bool)
}

// A queue holds cursors by the games of their rows.
type queue map[int64]*cursor

// advance moves a cursor to its next row, if there is one, where it waits for its turn.
func (q queue) advance(c *cursor) error {
	found, err, ok := c.next()
	if !ok || err != nil {
		return err
	}
	if other, ok := q[found.game]; ok {
		return fmt.Errorf("game %d is repeated: it is in %s:%d and in %s:%d",
			found.game, other.path, other.row.line, c.path, found.line)
	}
	c.row = found
	q[found.game] = c
	return nil
}
