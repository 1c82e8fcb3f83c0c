// Package safefile writes a command's files so that nothing is lost.
//
// A file is locked and replaced through package durable, so a failure leaves the
// old one as it was. Pipes and devices cannot be replaced, so they are written
// directly. Before any work, Check refuses a file that serves the command twice.
package safefile

import (
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"strings"
	"sync/atomic"

	"github.com/sprague/sprague/internal/durable"
)

// A Use is a file that a command reads or writes. It need not exist yet.
type Use struct {
	Path string
	// Role ends the sentence "it is also …".
	Role string
}

// Check fails if path cannot be written, or is one of the command's other files.
func Check(path string, others []Use) error {
	if info, err := os.Stat(path); err == nil {
		if info.IsDir() {
			return fmt.Errorf("cannot write %s: it is a folder", path)
		}
		if !info.Mode().IsRegular() {
			return nil
		}
	}
	for _, other := range others {
		if other.Path != "" && durable.Same(path, other.Path) {
			return fmt.Errorf("cannot write %s: it is also %s; name another file", path, other.Role)
		}
	}
	if isStream(path) {
		return nil
	}
	file, err := durable.Lock(path) // which has to make a file in the same folder
	if err != nil {
		return CannotWrite(path, err)
	}
	file.Unlock()
	return nil
}

// A Writer writes files. The zero value is ready for use.
type Writer struct {
	outermost atomic.Pointer[durable.File] // for Abandon; a report writes its figures within its own Write
}

// Write sends what produce writes to path, with no buffer between them.
func (w *Writer) Write(path string, produce func(io.Writer) error) error {
	var produceErr error // which may be about another file, such as a font
	fill := func(file io.Writer) error {
		produceErr = produce(Named(path, file))
		return produceErr
	}
	var err error
	if isStream(path) {
		err = appendTo(path, fill)
	} else {
		err = w.replace(path, fill)
	}
	return cmp.Or(produceErr, CannotWrite(path, err))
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

func (w *Writer) replace(path string, produce func(io.Writer) error) error {
	file, err := durable.Lock(path)
	if err != nil {
		return err
	}
	defer file.Unlock()
	w.outermost.CompareAndSwap(nil, file)
	defer w.outermost.CompareAndSwap(file, nil)
	return file.Replace(produce)
}

// Abandon clears away a write that will never finish, because the program is
// about to exit. Any goroutine may call it.
func (w *Writer) Abandon() {
	file := w.outermost.Load()
	if file != nil {
		file.Unlock()
	}
}

// Named returns a writer whose failures say that name cannot be written.
func Named(name string, w io.Writer) io.Writer { return namedWriter{name: name, to: w} }

type namedWriter struct {
	name string
	to   io.Writer
}

func (w namedWriter) Write(data []byte) (int, error) {
	n, err := w.to.Write(data)
	return n, CannotWrite(w.name, err)
}

// CannotWrite words an error of the file system as a failure to write name, in
// place of the temporary file that it may mention. Other errors and nil pass unchanged.
func CannotWrite(name string, err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return fmt.Errorf("cannot write %s: %w", name, failure.Err)
	}
	if failure, ok := errors.AsType[*os.LinkError](err); ok {
		return fmt.Errorf("cannot write %s: %w", name, failure.Err)
	}
	return err
}
