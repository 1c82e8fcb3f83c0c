package sweepfile

import (
	"cmp"
	"encoding/csv"
	"fmt"
	"io"
	"os"
	"slices"

	"github.com/sprague/sprague/cmd/internal/safefile"
	"github.com/sprague/sprague/internal/durable"
)

// A Partial is a locked file that holds some rows of a shard, perhaps none.
type Partial struct {
	// Path is the file that the other rows go to.
	Path string
	// Rows is the number of rows in it.
	Rows int64
	// CutLine, if not 0, was a last line that was no whole row, and is dropped.
	CutLine int

	shard       Shard
	file        *durable.File
	destination *durable.File  // file itself, unless that has a spare name
	leading     int64          // how many of the shard's first games are there, with no gap
	later       map[int64]bool // the games that are there beyond a gap
}

// Resume takes over what earlier runs left of a shard that is to end up at path,
// and shows keep the cells of each row. The caller closes it.
func Resume(path string, shard Shard, keep func(cells []string)) (*Partial, error) {
	destination, err := durable.Lock(path)
	if err != nil {
		return nil, safefile.CannotWrite(path, err)
	}
	p := &Partial{Path: path, shard: shard, file: destination, destination: destination, later: map[int64]bool{}}
	if err := p.takeOver(keep); err != nil {
		p.Close()
		return nil, err
	}
	return p, nil
}

func (p *Partial) takeOver(keep func(cells []string)) error {
	found, err := p.shard.place(p.destination.Path())
	if err != nil {
		return err
	}
	if found.path != p.destination.Path() {
		spare, err := durable.Lock(found.path)
		if err != nil {
			return safefile.CannotWrite(found.path, err)
		}
		p.file = spare
		p.Path = found.path
	}
	p.CutLine = found.cutLine
	return p.rewrite(found, func(r row) {
		p.Rows++
		if p.shard.rowsBefore(r.game) == p.leading {
			p.leading++
		} else {
			p.later[r.game] = true
		}
		keep(r.cells)
	})
}

// rewrite gives the file the form in which a sweep writes it, so that new rows
// match the old. A row that is there twice is kept once.
func (p *Partial) rewrite(found survey, visit func(row)) error {
	var readErr error
	err := p.file.Replace(func(w io.Writer) error {
		out := csv.NewWriter(w)
		_ = out.Write(p.shard.Columns) // out keeps its first error
		readErr = eachOnce(found, func(r row) {
			visit(r)
			_ = out.Write(r.cells)
		})
		out.Flush()
		return cmp.Or(readErr, out.Error())
	})
	return cmp.Or(readErr, safefile.CannotWrite(p.Path, err))
}

func eachOnce(found survey, visit func(row)) error {
	var previous row
	for r, err := range found.byGame() {
		if err != nil {
			return err
		}
		if r.game != previous.game {
			visit(r)
		} else if !slices.Equal(r.cells, previous.cells) {
			return fmt.Errorf("%s has two different rows for game %d, on lines %d and %d: delete one",
				found.path, r.game, previous.line, r.line)
		}
		previous = r
	}
	return nil
}

// Has reports whether the file has the row of one of the shard's games.
func (p *Partial) Has(game int64) bool { return p.shard.rowsBefore(game) < p.leading || p.later[game] }

// isSpare reports whether Path is a spare name, because the shard's own file holds something else.
func (p *Partial) isSpare() bool { return p.file != p.destination }

// Complete appends what writeRest writes, which must be the rows that the file
// lacks. If that fails, the rows written so far stay for the next run.
func (p *Partial) Complete(writeRest func(io.Writer) error) error {
	file, err := os.OpenFile(p.file.Path(), os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return safefile.CannotWrite(p.Path, err)
	}
	err = writeRest(safefile.Named(p.Path, file))
	closeErr := cmp.Or(file.Sync(), file.Close()) // both run
	if err != nil || closeErr != nil {
		return cmp.Or(err, safefile.CannotWrite(p.Path, closeErr))
	}
	if err := p.tidy(); err != nil {
		return err
	}
	if p.isSpare() {
		return safefile.CannotWrite(p.destination.Path(), p.destination.ReplaceBy(p.file.Path()))
	}
	return nil
}

// tidy moves the rows that filled gaps to their places, and pads old codes to the length of the new.
func (p *Partial) tidy() error {
	hasOldCodes := p.Rows > 0 && slices.Contains(p.shard.Columns, codeColumn)
	if len(p.later) == 0 && !hasOldCodes {
		return nil
	}
	whole, err := surveyFile(p.file.Path(), p.shard.Columns)
	if err != nil {
		return err
	}
	return p.rewrite(whole, func(row) {})
}

// Close lets other runs have the file.
func (p *Partial) Close() {
	p.file.Unlock()
	p.destination.Unlock()
}
