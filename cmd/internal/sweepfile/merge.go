package sweepfile

import (
	"errors"
	"fmt"
	"io"
	"os"
)

// CheckMerge reports what Merge would refuse, before anything is written.
func CheckMerge(paths []string) error { return Merge(io.Discard, paths) }

// Merge writes the rows of all shards of one sweep in the order of their games.
// The files may be named in any order. It holds one row of each in memory.
func Merge(w io.Writer, paths []string) error {
	m := merger{waiting: map[int64]*reader{}}
	for _, path := range paths {
		file, err := os.Open(path)
		if err != nil {
			return err
		}
		defer func() { _ = file.Close() }() // it was only read
		r, err := newReader(path, file)
		if err != nil {
			return err
		}
		if err := m.enqueue(r); err != nil {
			return err
		}
	}
	return m.write(w)
}

// A merger holds each file at its next row.
type merger struct {
	header  string            // of the first file
	first   stamp             // of the first row that was read; all must be of its sweep
	waiting map[int64]*reader // by the game of that next row
}

// enqueue checks the row at which r stands, and lets it wait for its turn.
func (m *merger) enqueue(r *reader) error {
	if m.header == "" {
		m.header = r.header
	}
	if m.first == (stamp{}) && !r.atEnd() {
		m.first = r.stamp
	}
	if r.cut {
		return fmt.Errorf("%s ends in the middle of a row: run its shard again", r.name)
	}
	if !m.sameSweep(r) {
		return fmt.Errorf("%s belongs to another sweep: it does not match the files before it", r.name)
	}
	if r.atEnd() {
		return nil
	}
	if other, ok := m.waiting[r.stamp.game]; ok {
		return fmt.Errorf("game %d is repeated: it is in %s and in %s", r.stamp.game, other.name, r.name)
	}
	m.waiting[r.stamp.game] = r
	return nil
}

func (m *merger) sameSweep(r *reader) bool {
	if r.header != m.header {
		return false
	}
	return r.atEnd() || r.stamp.fingerprint == m.first.fingerprint && r.stamp.games == m.first.games
}

func (m *merger) write(w io.Writer) error {
	if _, err := io.WriteString(w, m.header); err != nil {
		return err
	}
	for game := int64(1); game <= m.first.games; game++ {
		r, ok := m.waiting[game]
		if !ok {
			return fmt.Errorf("game %d of %d is missing: a shard is absent or unfinished", game, m.first.games)
		}
		delete(m.waiting, game)
		if _, err := io.WriteString(w, r.row); err != nil {
			return err
		}
		if err := r.next(); err != nil {
			return err
		}
		if err := m.enqueue(r); err != nil {
			return err
		}
	}
	if len(m.waiting) > 0 {
		return errors.New("some rows are repeated, or out of their order")
	}
	return nil
}
