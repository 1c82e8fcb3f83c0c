package search

import (
	"github.com/sprague/sprague/grundy/internal/checkpoint"
	"github.com/sprague/sprague/grundy/internal/memo"
	"github.com/sprague/sprague/grundy/internal/partial"
)

// MarkBytes is the most memory that Marks take for each value admitted.
const MarkBytes = 16

// Saved is all that the engine has found, as a checkpoint's table of a kind.
func (e *Engine) Saved(kind string) *partial.Table { return e.memo.Table(kind) }

// Restore fills a new engine from what Saved gave.
func (e *Engine) Restore(t *partial.Table) error {
	otherLength := t.Size != nil && len(t.Size) != e.game.Width && !e.game.AnyLength
	if e.memo.Size != nil || otherLength {
		return checkpoint.ErrDamaged
	}
	sound, err := e.memo.Restore(e.meter, t)
	if err != nil {
		return err
	}
	if !sound {
		return checkpoint.ErrDamaged
	}

	var top uint32
	for ref := memo.Ref(-e.memo.Entries()); int(ref) < e.memo.Cells.Len(); ref++ {
		switch code := e.memo.Code(ref); {
		case code == open: // it was saved in the middle of a search
			e.set(ref, unknown)
		case code >= valued:
			top = max(top, code-valued)
		}
	}
	if e.fold != nil {
		return e.fold.Admit(top)
	}
	if err := e.meter.Fits(MarkBytes * float64(top)); err != nil {
		return err
	}
	e.seen.Reset()
	e.seen.Admit(top)
	return nil
}
