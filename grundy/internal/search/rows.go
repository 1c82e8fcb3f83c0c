package search

import (
	"sync"

	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/shape"
)

const (
	// shortestRow is the number of positions that repays listing a row.
	shortestRow = 5
	// longestRow is the most positions that package rules evaluates at once.
	longestRow = 256
	// A batch grows with the work that is done, up to so many stretches and columns
	// together. That is a millisecond of work, in a megabyte.
	largestBatch = 256
	batchGrowth  = 8
	// sharedBatch is the number of positions that repays waking a second core.
	sharedBatch = 1 << 13
	// cellsPerReport is how many cells are read before the meter hears of them.
	cellsPerReport = 1 << 12
	cellsPerBatch  = 1 << 22
)

// Rows has an engine value a stretch of a table at a time, through shape.Rows.
// Where positions have few options, listing them one position at a time would
// cost many times what their mex does.
//
// Stretches come in batches. One batch is listed, which needs the game and the meter,
// while another core values the one before, which needs only the memo's cells.
type Rows struct {
	engine *Engine
	moves  shape.Rows
	box    game.Box
	axis   int // the coordinate along which rows run
	valuer valuer

	unlisted game.Position // where the next stretch starts; nil if there is none, or the game has declined
	listed   int           // how many stretches there have been
	current  []*stretch    // what is left of the batch that is being filled in
	ahead    []*stretch    // the batch after that
	spare    []*stretch
	scratch  scratch
}

// Rows returns nil if the box cannot go by rows.
func (e *Engine) Rows(box game.Box) *Rows {
	moves, listsRows := e.game.Rows()
	axis, hasRows := box.LastFree()
	plainMex := e.fold == nil && e.known == nil && !e.game.Unordered
	if !listsRows || !hasRows || !plainMex || box.Most[axis]-box.Least[axis] < shortestRow-1 {
		return nil
	}
	return &Rows{engine: e, moves: moves, box: box, axis: axis, unlisted: box.Start()}
}

// Fill values the next count positions of the box, of which p is the first, and moves
// p to the last of them. The count is 0 if it leaves the rest of the box to the engine.
func (r *Rows) Fill(p game.Position) (count int, err error) {
	if len(r.current) == 0 {
		r.nextBatch()
	}
	if len(r.current) == 0 {
		return 0, nil
	}
	s := r.current[0]
	r.current = r.current[1:]
	r.spare = append(r.spare, s)
	p[r.axis] += int64(s.count - 1)
	return s.count, r.finish(s)
}

// nextBatch values the batch that has been listed, as far as that needs no engine,
// and lists the one after it.
func (r *Rows) nextBatch() {
	if r.listed == 0 {
		r.ahead = r.listBatch()
	}
	r.current = r.ahead
	r.valuer.prepare(r.engine)
	positions := 0
	for _, s := range r.current {
		positions += s.count
	}
	m := r.engine.meter
	save := m.Save
	m.Save = nil // which would read the cells as they are written
	var second sync.WaitGroup
	if m.Workers > 1 && positions >= sharedBatch {
		second.Go(r.valueBatch)
	} else {
		r.valueBatch()
	}
	r.ahead = r.listBatch()
	second.Wait()
	m.Save = save
	r.engine.seen.Admit(r.valuer.top)
}

func (r *Rows) valueBatch() {
	budget := cellsPerBatch
	for _, s := range r.current {
		r.valuer.value(s, budget)
		budget -= s.read
		if s.done < s.count {
			return
		}
	}
}

// finish values what is left of a stretch, and charges for all of it.
func (r *Rows) finish(s *stretch) error {
	e := r.engine
	for {
		e.meter.Advance()
		if err := e.meter.Step(int64(s.read / cellsPerStep)); err != nil || s.done == s.count {
			return err
		}
		r.valuer.prepare(e)
		stuck := r.valuer.value(s, cellsPerReport)
		e.seen.Admit(r.valuer.top)
		if !stuck {
			continue
		}
		if _, err := e.Value(s.position(s.done)); err != nil {
			return err
		}
		s.done++
	}
}

func (r *Rows) listBatch() []*stretch {
	var batch []*stretch
	room := min(1+r.listed/batchGrowth, largestBatch)
	for room > 0 && r.unlisted != nil {
		s := r.newStretch()
		count := min(r.box.Most[r.axis]-r.unlisted[r.axis], longestRow-1) + 1
		if !s.list(r.moves, r.unlisted, int(count)) {
			r.unlisted = nil
			break
		}
		r.engine.meter.Advance()
		r.listed++
		r.unlisted[r.axis] += count - 1
		if !r.box.Next(r.unlisted) {
			r.unlisted = nil
		}
		batch = append(batch, s)
		room -= 1 + len(s.singles) + len(s.spans)
	}
	return batch
}

func (r *Rows) newStretch() *stretch {
	if len(r.spare) == 0 {
		return &stretch{engine: r.engine, axis: r.axis, scratch: &r.scratch}
	}
	last := len(r.spare) - 1
	s := r.spare[last]
	r.spare = r.spare[:last]
	return s
}
