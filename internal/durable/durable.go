// Package durable keeps a file of results safe from a crash and from a second
// run. Checkpoints are written through it, and so is the program's output.
//
// A run first locks the file. The lock is the operating system's, so it ends with
// the process. It is taken on an empty file beside the real one, because the real
// one is replaced by a rename, and a lock would stay with the old content.
//
// New content goes to a temporary file, which is synced and renamed. Only the
// holder of the lock uses that file, so its name is fixed, and what a killed run
// leaves is cleared away by the next.
package durable

import (
	"cmp"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"sync"
	"syscall"

	"github.com/gofrs/flock"
)

// newFileMode is the permission of a new file, before the umask.
const newFileMode = 0o666

// A File is a name that this run alone may write. The file need not exist.
type File struct {
	path     string
	lock     *flock.Flock
	unlocked sync.Once
}

// Path names the file, with its symbolic links followed.
func (f *File) Path() string { return f.path }

func (f *File) temporary() string { return beside(f.path, "tmp") }

// Replace gives the file what produce writes. After a failure or a crash it has
// its old content or all of the new. It keeps its permission and its symbolic links.
func (f *File) Replace(produce func(io.Writer) error) error {
	temporary := f.temporary()
	_ = os.Remove(temporary) // there is one only after a crash
	file, err := os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, newFileMode)
	if err != nil {
		return err
	}
	f.lendPermission(temporary) // before any content, which may be private
	err = produce(file)
	if err == nil {
		err = file.Sync()
	}
	err = cmp.Or(err, file.Close())
	if err == nil {
		err = f.ReplaceBy(temporary)
	}
	if err != nil {
		_ = os.Remove(temporary) // the first error is the one to report
	}
	return err
}

// ReplaceBy puts another file of the same folder, which has been synced, in its place.
func (f *File) ReplaceBy(other string) error {
	f.lendPermission(other)
	if err := os.Rename(other, f.path); err != nil {
		return err
	}
	return syncFolder(filepath.Dir(f.path))
}

func (f *File) lendPermission(other string) {
	if old, err := os.Stat(f.path); err == nil {
		_ = os.Chmod(other, old.Mode().Perm()) // not every file system has modes
	}
}

// syncFolder makes a rename outlast a loss of power, where a folder can be synced:
// not on Windows, not on every file system, and not without the right to list it.
func syncFolder(path string) error {
	if runtime.GOOS == "windows" {
		return nil
	}
	folder, err := os.Open(path)
	if err == nil {
		err = cmp.Or(folder.Sync(), folder.Close())
	}
	if errors.Is(err, fs.ErrPermission) || errors.Is(err, errors.ErrUnsupported) || errors.Is(err, syscall.EINVAL) {
		return nil
	}
	return err
}
