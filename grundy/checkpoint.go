package grundy

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"time"

	"github.com/sprague/sprague/grundy/internal/checkpoint"
	"github.com/sprague/sprague/grundy/internal/lasttake"
	"github.com/sprague/sprague/grundy/internal/partial"
)

// checkpointed runs work after resuming from the checkpoint, which it saves at
// intervals and at the end.
func (e *evaluator) checkpointed(work func() error) error {
	path, interval := e.opt.Checkpoint, cmp.Or(e.opt.SaveEvery, time.Minute)
	if path == "" {
		return work()
	} else if e.game.ID == nil {
		return errors.New("a game needs an ID to have a checkpoint")
	}
	fingerprint := sha256.Sum256(fmt.Appendf(nil, "misere %t unordered %t\n%s", e.game.Misere, e.game.Unordered, e.game.ID()))
	save := func() error {
		if err := checkpoint.Write(path, &checkpoint.State{Fingerprint: fingerprint, Tables: e.saved()}); err != nil {
			return fmt.Errorf("cannot save the checkpoint: %w", err)
		}
		return nil
	}
	if err := e.resume(fingerprint); errors.Is(err, fs.ErrNotExist) {
		if err := save(); err != nil { // better to fail now than after hours
			return err
		}
	} else if err != nil {
		return fmt.Errorf("cannot resume from %s, which is left as it is: %w", path, err)
	}
	due := time.Now().Add(interval)
	e.meter.Save = func() error {
		start := time.Now()
		if start.Before(due) {
			return nil
		} else if err := save(); err != nil {
			return err
		}
		// However short the interval, the work must get its turn.
		due = time.Now().Add(max(interval, 4*time.Since(start)))
		return nil
	}
	err := work()
	e.meter.Save = nil
	return cmp.Or(save(), err)
}

// saved lists all that has been computed.
func (e *evaluator) saved() []*partial.Table {
	tables := append(e.search().saved(), &partial.Table{Kind: heapValues, Done: e.heapsDone, Cells: e.heaps})
	tables = append(tables, partial.Prune(e.kept)...)
	return slices.DeleteFunc(tables, func(t *partial.Table) bool { return t.Done == 0 && len(t.List) == 0 })
}

func (e *evaluator) resume(fingerprint [sha256.Size]byte) error {
	info, err := os.Stat(e.opt.Checkpoint)
	if err != nil {
		return err
	} else if !info.Mode().IsRegular() {
		return errors.New("it is not a regular file")
	} else if err := e.meter.Fits(2 * float64(info.Size())); err != nil {
		return err
	}
	data, err := os.ReadFile(e.opt.Checkpoint)
	if err != nil {
		return err
	}
	s, err := checkpoint.Decode(data)
	if err != nil {
		return err
	} else if s.Fingerprint != fingerprint {
		return errors.New("it belongs to another rule, or to other parameters or play")
	}
	for _, t := range s.Tables {
		if err := e.meter.Hold(int64(t.Cells.Len() * t.Cells.Width())); err != nil {
			return err
		} else if err := e.restore(t); err != nil {
			return err
		}
	}
	return nil
}

// restore takes over a saved table, if it has all that its kind calls for.
func (e *evaluator) restore(t *partial.Table) error {
	cells, bits, boxed := t.Cells.Len() == t.Done, 64*len(t.Bits) >= t.Done, len(t.Size) == e.game.Heaps()
	stack := len(t.List) > 0 && t.List[0] == 0 && t.List[len(t.List)-1] == int64(t.Done-1) && ascending(t.List)
	var sound bool
	switch t.Kind {
	case heapValues:
		sound, e.heaps, e.heapsDone = cells, t.Cells, t.Cells.Len()
	case losingHeaps:
		sound = bits
	case remoteHeaps:
		sound = len(t.Cells.U32) == t.Done
	case rayValues:
		sound = boxed && cells
	case rayLosers:
		sound = boxed && ascending(t.List)
	case losingOpenings:
		sound = stack && bits
	case leastTakes:
		sound = stack && cells
	case lastTakeStairs:
		sound = lasttake.NewStairs(t.List).Holds(t.Done)
	default:
		return e.search().restore(t)
	}
	if !sound {
		return checkpoint.ErrDamaged
	} else if t.Kind != heapValues {
		e.kept = append(e.kept, t)
	}
	return nil
}

func ascending(list []int64) bool {
	for i := 1; i < len(list); i++ {
		if list[i-1] >= list[i] {
			return false
		}
	}
	return true
}
