// Package safefile writes a file so that a failure leaves the old one as it was.
//
// The new content goes to a temporary file in the same folder, which takes the
// place of the old file by a rename once it is whole. Pipes and devices cannot
// be replaced, so they are written directly.
package safefile

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"sync/atomic"
)

// Mode is the permission of a new file, before the umask.
const Mode = 0o666

// A Writer writes one file at a time. The zero value is ready for use.
type Writer struct {
	temporary atomic.Pointer[string] // the latest temporary file, for Abandon
}

// Check fails if path cannot be written, so that no work is done in vain. It
// also refuses to replace one of the inputs or the checkpoint. The checkpoint
// need not exist yet, and may be "".
func (w *Writer) Check(path string, inputs []string, checkpoint string) error {
	if info, err := os.Stat(path); err == nil {
		if info.IsDir() {
			return fmt.Errorf("cannot write %s: it is a folder", path)
		}
		if !info.Mode().IsRegular() {
			return nil
		}
	}
	if path == checkpoint || isAnyOf(path, checkpoint) || isAnyOf(path, inputs...) {
		return fmt.Errorf("cannot write %s: it is also read by this command", path)
	}
	file, err := w.createBeside(path)
	if err != nil {
		return err
	}
	return errors.Join(file.Close(), os.Remove(file.Name()))
}

// isAnyOf reports whether path exists and is one of the others, under any name.
func isAnyOf(path string, others ...string) bool {
	info, err := os.Stat(path)
	if err != nil {
		return false
	}
	for _, other := range others {
		otherInfo, err := os.Stat(other)
		if err == nil && os.SameFile(info, otherInfo) {
			return true
		}
	}
	return false
}

// Write sends what produce writes to path, with no buffer between them.
func (w *Writer) Write(path string, produce func(io.Writer) error) error {
	if isStream(path) {
		return CannotWrite(path, appendTo(path, produce))
	}
	return CannotWrite(path, w.replace(path, produce))
}

// isStream reports whether path is a pipe, a device, or an open descriptor.
// A descriptor may lead to a regular file, but that belongs to whoever opened it.
func isStream(path string) bool {
	if strings.HasPrefix(path, "/dev/fd/") || strings.HasPrefix(path, "/dev/std") {
		return true
	}
	info, err := os.Stat(path)
	return err == nil && !info.Mode().IsRegular()
}

func appendTo(path string, produce func(io.Writer) error) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	err = produce(file)
	return cmp.Or(err, file.Close())
}

// replace keeps a symbolic link in place, and the permission of the old file.
func (w *Writer) replace(path string, produce func(io.Writer) error) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	file, err := w.createBeside(path)
	if err != nil {
		return err
	}
	if old, err := os.Stat(path); err == nil {
		_ = file.Chmod(old.Mode().Perm()) // not every file system has modes
	}
	err = produce(file)
	err = cmp.Or(err, file.Close())
	if err == nil {
		err = os.Rename(file.Name(), path)
	}
	if err != nil {
		_ = os.Remove(file.Name()) // the first error is the one to report
	}
	return err
}

func (w *Writer) createBeside(path string) (*os.File, error) {
	name := filepath.Join(filepath.Dir(path), fmt.Sprintf(".sprague-%x.tmp", rand.Uint64()))
	w.temporary.Store(&name)
	file, err := os.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, Mode)
	return file, CannotWrite(path, err)
}

// Abandon removes the temporary file of a write that will never finish,
// because the program is about to exit. Any goroutine may call it.
func (w *Writer) Abandon() {
	name := w.temporary.Load()
	if name != nil {
		_ = os.Remove(*name) // it may be gone already
	}
}

// CannotWrite words an error of the file system as a failure to write name.
// Errors of reading, other errors and nil pass unchanged.
func CannotWrite(name string, err error) error {
	failure, ok := errors.AsType[*fs.PathError](err)
	if !ok || failure.Op == "read" {
		return err
	}
	return fmt.Errorf("cannot write %s: %w", name, failure.Err)
}
