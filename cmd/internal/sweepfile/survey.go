package sweepfile

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"iter"
	"slices"
)

// A survey is what a first reading found out about a file.
type survey struct {
	path       string
	columns    []string
	rows       int64
	sweep      identity // if there are rows
	inOrder    bool
	cutLine    int // as for a reader
	codePlaces int // the most of any row; all codes of a sweep have the same
}

// survey reads a whole file, and shows visit each game. The columns are as for readHeader.
func (r *reader) survey(columns []string, visit func(game int64)) (survey, error) {
	if err := r.readHeader(columns); err != nil {
		return survey{}, err
	}
	s := survey{path: r.path, columns: r.columns, inOrder: true}
	var previous int64
	for {
		found, err := r.next()
		if errors.Is(err, io.EOF) {
			s.cutLine = r.cutLine
			return s, nil
		}
		if err != nil {
			return survey{}, err
		}
		if s.rows > 0 && found.sweep != s.sweep {
			return survey{}, fmt.Errorf("%s:%d: the row belongs to another sweep than those above it",
				r.path, found.line)
		}
		s.rows++
		s.sweep = found.sweep
		s.inOrder = s.inOrder && found.game >= previous
		s.codePlaces = max(s.codePlaces, found.codePlaces(s.columns))
		previous = found.game
		visit(found.game)
	}
}

func surveyFile(path string, columns []string) (survey, error) {
	r, err := open(path)
	if err != nil {
		return survey{}, err
	}
	defer r.close()
	return r.survey(columns, func(int64) {})
}

// byGame gives the rows in the order of their games, and ends after an error.
// It holds them in memory only if the file has another order.
func (s survey) byGame() iter.Seq2[row, error] {
	if s.inOrder {
		return s.byLine
	}
	return func(yield func(row, error) bool) {
		var all []row
		for found, err := range s.byLine {
			if err != nil {
				yield(row{}, err)
				return
			}
			all = append(all, found)
		}
		slices.SortStableFunc(all, func(a, b row) int { return cmp.Compare(a.game, b.game) })
		for _, found := range all {
			if !yield(found, nil) {
				return
			}
		}
	}
}

func (s survey) byLine(yield func(row, error) bool) {
	if s.rows == 0 {
		return
	}
	r, err := open(s.path)
	if err == nil {
		defer r.close()
		err = r.readHeader(s.columns)
	}
	if err != nil {
		yield(row{}, err)
		return
	}
	for range s.rows { // and no more, though a shard that still runs may have grown
		found, err := r.next()
		if errors.Is(err, io.EOF) {
			err = fmt.Errorf("%s changed while it was read", s.path)
		}
		if err != nil {
			yield(row{}, err)
			return
		}
		found.padCode(s.columns, s.codePlaces)
		if !yield(found, nil) {
			return
		}
	}
}
