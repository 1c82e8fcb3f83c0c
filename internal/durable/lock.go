package durable

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"runtime"

	"github.com/gofrs/flock"
)

// ErrInUse says that another run has locked the file.
var ErrInUse = errors.New("in use by another run")

// Lock claims a file, under all its names but hard links. It does not wait: if
// another run has the file, in this process or another, it fails with [ErrInUse].
// On a file system that has no locks it succeeds, and protects nothing.
func Lock(path string) (*File, error) {
	target, err := resolve(path)
	if err != nil {
		return nil, err
	}
	for {
		// NFS locks only a file that is open for writing.
		lock := flock.New(beside(target, "lock"),
			flock.SetFlag(os.O_CREATE|os.O_RDWR), flock.SetPermissions(newFileMode))
		locked, err := lock.TryLock()
		if errors.Is(err, errors.ErrUnsupported) {
			return &File{path: target, lock: lock}, nil
		}
		if err != nil {
			return nil, err
		}
		if !locked {
			return nil, fmt.Errorf("%s is %w: wait for that one to end, or name another file", path, ErrInUse)
		}
		current, err := isCurrent(lock)
		if current {
			return &File{path: target, lock: lock}, nil
		}
		if err := errors.Join(err, lock.Unlock()); err != nil {
			return nil, err
		}
	}
}

// isCurrent reports whether the file that was locked still has its name. Its last
// holder may have removed it after it was opened here, and then it guards nothing.
func isCurrent(lock *flock.Flock) (bool, error) {
	held, err := lock.Stat()
	if err != nil {
		return false, err
	}
	named, err := os.Stat(lock.Path())
	if errors.Is(err, fs.ErrNotExist) {
		return false, nil
	}
	if err != nil {
		return false, err
	}
	return os.SameFile(held, named), nil
}

// Unlock lets other runs have the file, and gives up a Replace that is under way.
// Any goroutine may call it, more than once. It reports no failure, since what it
// could leave behind blocks nobody.
func (f *File) Unlock() {
	f.unlocked.Do(func() {
		_ = os.Remove(f.temporary())
		if runtime.GOOS == "windows" {
			// There a file cannot be removed while any run has it open, this one or the next.
			_ = f.lock.Unlock()
			_ = os.Remove(f.lock.Path())
			return
		}
		// Elsewhere only its holder may remove it, or the next run would lose its lock.
		_ = os.Remove(f.lock.Path())
		_ = f.lock.Unlock()
	})
}
