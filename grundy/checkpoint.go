package grundy

import (
	"cmp"
	"context"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"time"

	"github.com/sprague/sprague/grundy/internal/checkpoint"
	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/internal/plan"
	"github.com/sprague/sprague/internal/durable"
)

const (
	defaultSaveInterval = time.Minute
	// However short the interval, the work gets so many times as long as a save took.
	workPerSave = 4
)

// checkpointed runs work after resuming from the checkpoint, if there is to be
// one, which it saves at intervals and at the end.
func (c *computation) checkpointed(work func() error) error {
	if c.opt.Checkpoint == "" {
		return work()
	}
	if c.game.ID == nil {
		return errors.New("a game needs an ID to have a checkpoint")
	}
	if c.rules.Loopy {
		return errors.New("the analysis of a loopy game cannot be saved: leave out the checkpoint")
	}
	locked, err := lockCheckpoint(c.opt.Checkpoint)
	if err != nil {
		return err
	}
	defer locked.Unlock()
	file := &checkpointFile{
		path:        c.opt.Checkpoint,
		locked:      locked,
		fingerprint: fingerprint(c.game, c.opt.Reference),
		interval:    cmp.Or(c.opt.SaveEvery, defaultSaveInterval),
		planner:     c.planner,
	}
	if err := file.open(c.meter); err != nil {
		return err
	}
	c.meter.Save = file.saveIfDue
	err = work()
	c.meter.Save = nil
	if errors.Is(err, checkpoint.ErrDamaged) {
		return cannotResume(file.path, err)
	}
	return cmp.Or(file.save(), err)
}

// lockCheckpoint keeps other runs out, since each would save over the other's work.
func lockCheckpoint(path string) (*durable.File, error) {
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, cannotResume(path, errors.New("it is not a regular file"))
	}
	locked, err := durable.Lock(path)
	if err != nil && !errors.Is(err, durable.ErrInUse) {
		return nil, cannotSave(path, err)
	}
	return locked, err
}

func cannotResume(path string, err error) error {
	return fmt.Errorf("cannot resume from %s, which is left as it is: %w", path, err)
}

func cannotSave(path string, err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		err = failure.Err // without the name of a temporary file
	}
	return fmt.Errorf("cannot save the checkpoint %s: %w", path, err)
}

// fingerprint is stored in checkpoints, so its text must never change.
func fingerprint(g *Game, reference bool) [sha256.Size]byte {
	id := fmt.Sprintf("misere %t unordered %t\n%s", g.Misere, g.Unordered, g.ID())
	if reference { // which is no check if it takes over what it is to check
		id = "reference " + id
	}
	return sha256.Sum256([]byte(id))
}

// A checkpointFile keeps what a planner has computed.
type checkpointFile struct {
	path        string
	locked      *durable.File
	fingerprint [sha256.Size]byte
	interval    time.Duration
	planner     *plan.Planner
	due         time.Time
}

// open resumes from the file, or makes it: better to fail now than after hours.
func (f *checkpointFile) open(m *meter.Meter) error {
	err := f.resume(m)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		err = f.save()
	case err != nil && !errors.Is(err, context.Canceled):
		err = cannotResume(f.path, err)
	}
	f.due = time.Now().Add(f.interval)
	return err
}

func (f *checkpointFile) resume(m *meter.Meter) error {
	state, err := f.read(m)
	if err != nil {
		return err
	}
	if state.Fingerprint != f.fingerprint {
		return errors.New("it belongs to another rule, or to other parameters, play or engine")
	}
	for _, t := range state.Tables {
		if err := m.Hold(int64(t.Cells.Len() * t.Cells.Width())); err != nil {
			return err
		}
		if err := f.planner.Restore(t); err != nil {
			return err
		}
	}
	return nil
}

func (f *checkpointFile) read(m *meter.Meter) (*checkpoint.State, error) {
	info, err := os.Stat(f.path)
	if err != nil {
		return nil, err
	}
	if err := m.Fits(float64(info.Size())); err != nil {
		return nil, err
	}
	file, err := os.Open(f.path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // it was only read
	return checkpoint.Decode(file, info.Size())
}

func (f *checkpointFile) save() error {
	state := &checkpoint.State{Fingerprint: f.fingerprint, Tables: f.planner.Saved()}
	err := f.locked.Replace(func(w io.Writer) error { return checkpoint.Encode(w, state) })
	if err != nil {
		return cannotSave(f.path, err)
	}
	return nil
}

func (f *checkpointFile) saveIfDue() error {
	start := time.Now()
	if start.Before(f.due) {
		return nil
	}
	if err := f.save(); err != nil {
		return err
	}
	f.due = time.Now().Add(max(f.interval, workPerSave*time.Since(start)))
	return nil
}
