package grundy

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"time"

	"github.com/sprague/sprague/grundy/internal/checkpoint"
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
	id := fmt.Sprintf("misere %t unordered %t\n%s", e.game.Misere, e.game.Unordered, e.game.ID())
	if e.opt.Reference { // which is no check if it takes over what it is to check
		id = "reference " + id
	}
	fingerprint := sha256.Sum256([]byte(id))
	save := func() error {
		if err := checkpoint.Write(path, &checkpoint.State{Fingerprint: fingerprint, Tables: e.saved()}); err != nil {
			return fmt.Errorf("cannot save the checkpoint: %w", err)
		}
		return nil
	}
	refuse := func(err error) error {
		return fmt.Errorf("cannot resume from %s, which is left as it is: %w", path, err)
	}
	if err := e.resume(fingerprint); errors.Is(err, fs.ErrNotExist) {
		if err := save(); err != nil { // better to fail now than after hours
			return err
		}
	} else if errors.Is(err, context.Canceled) {
		return err
	} else if err != nil {
		return refuse(err)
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
	if errors.Is(err, checkpoint.ErrDamaged) {
		return refuse(err)
	}
	return cmp.Or(save(), err)
}

func (e *evaluator) resume(fingerprint [sha256.Size]byte) error {
	info, err := os.Stat(e.opt.Checkpoint)
	if err != nil {
		return err
	} else if !info.Mode().IsRegular() {
		return errors.New("it is not a regular file")
	} else if err := e.meter.Fits(float64(info.Size())); err != nil {
		return err
	}
	file, err := os.Open(e.opt.Checkpoint)
	if err != nil {
		return err
	}
	defer func() { _ = file.Close() }() // it was only read
	s, err := checkpoint.Decode(file, info.Size())
	if err != nil {
		return err
	} else if s.Fingerprint != fingerprint {
		return errors.New("it belongs to another rule, or to other parameters, play or engine")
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
