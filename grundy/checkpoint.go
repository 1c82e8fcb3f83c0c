package grundy

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"time"

	"github.com/sprague/sprague/grundy/internal/checkpoint"
	"github.com/sprague/sprague/grundy/internal/memo"
	"github.com/sprague/sprague/grundy/internal/meter"
)

// checkpointed runs work between resuming from the checkpoint and saving it.
func (e *evaluator) checkpointed(work func() error) error {
	if e.opt.Checkpoint == "" {
		return work()
	} else if e.game.ID == nil {
		return errors.New("a game needs an ID to have a checkpoint")
	}
	if err := e.resume(); errors.Is(err, fs.ErrNotExist) {
		if err := e.save(); err != nil { // better to fail now than after hours
			return err
		}
	} else if err != nil {
		return fmt.Errorf("cannot resume from %s, which is left as it is: %w", e.opt.Checkpoint, err)
	}
	e.saveAt = time.Now().Add(cmp.Or(e.opt.SaveEvery, time.Minute))
	err := work()
	return cmp.Or(e.save(), err)
}

// resumable runs work that can go on from where it stopped, saving at intervals.
func (e *evaluator) resumable(work func() error) error {
	for {
		e.meter.PauseAt = e.saveAt
		err := work()
		if e.meter.PauseAt = (time.Time{}); err == nil || !errors.Is(err, meter.ErrPause) {
			return err
		} else if err := e.save(); err != nil {
			return err
		}
		// However short the interval, the work must get its turn.
		e.saveAt = time.Now().Add(max(cmp.Or(e.opt.SaveEvery, time.Minute), 4*time.Since(e.saveAt), time.Millisecond))
	}
}

func (e *evaluator) fingerprint() [sha256.Size]byte {
	return sha256.Sum256(fmt.Appendf(nil, "misere %t unordered %t\n%s", e.game.Misere, e.game.Unordered, e.game.ID()))
}

func (e *evaluator) save() error {
	known := &e.search().mex.memo
	s := &checkpoint.State{Fingerprint: e.fingerprint(), Heaps: e.heaps, Size: known.Size, Codes: known.Cells}
	var p []int64
	for entry := range known.Entries() {
		if ref := memo.Ref(^entry); known.Code(ref) >= illegal {
			p = known.Position(ref, p)
			s.Entries = append(append(s.Entries, int64(known.Code(ref)), int64(len(p))), p...)
		}
	}
	if err := checkpoint.Write(e.opt.Checkpoint, s); err != nil {
		return fmt.Errorf("cannot save the checkpoint: %w", err)
	}
	return nil
}

func (e *evaluator) resume() error {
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
	} else if s.Fingerprint != e.fingerprint() {
		return errors.New("it belongs to another rule, or to other parameters or play")
	} else if len(s.Size) != 0 && len(s.Size) != len(e.game.Coordinates) {
		return errors.New("its positions have another length")
	}
	engine := &e.search().mex
	if e.heaps = s.Heaps; len(s.Size) > 0 {
		engine.memo.Size, engine.memo.Cells = s.Size, s.Codes
	}
	top := int64(s.Codes.Largest())
	for rest := s.Entries; len(rest) > 0; rest = rest[2+rest[1]:] {
		if len(rest) < 2 || rest[0] < illegal || rest[0] >= 1<<32 || rest[1] < 0 || rest[1] > int64(len(rest)-2) {
			return checkpoint.ErrDamaged
		}
		ref, err := engine.memo.Find(e.meter, rest[2:2+rest[1]])
		if err == nil {
			err = engine.memo.Set(e.meter, ref, uint32(rest[0]))
		}
		if e.meter.Advance(); err != nil {
			return err
		}
		top = max(top, rest[0])
	}
	if err := e.meter.Fits(8 * float64(top)); err != nil {
		return err
	}
	engine.seen.reset()
	engine.seen.admit(uint32(top))
	return e.meter.Hold(int64(s.Heaps.Len()*s.Heaps.Width() + s.Codes.Len()*s.Codes.Width()))
}
