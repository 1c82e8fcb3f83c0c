package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"time"

	"github.com/fsnotify/fsnotify"
)

// settleTime is how long a file must stay untouched before it is read: editors
// save in several steps.
const settleTime = 100 * time.Millisecond

// watch runs a command, and again whenever a file among its arguments is saved, until Ctrl-C.
func watch(ctx context.Context, in invocation, run func(context.Context, invocation) error) error {
	files := slices.DeleteFunc(slices.Clone(in.args), isAbsent)
	if len(files) == 0 {
		return fmt.Errorf("--watch needs a rule file, and there is none called %q", in.args[0])
	}
	for {
		// A watch ends with its folder, and a link may come to lead elsewhere, so each run has a new one.
		err := runAndAwaitSave(ctx, in, files, run)
		if err != nil && !errors.Is(err, fs.ErrNotExist) {
			return err
		}
		if err := awaitReturn(ctx, files); err != nil {
			return err
		}
	}
}

func isAbsent(path string) bool {
	_, err := os.Stat(path)
	return err != nil
}

func runAndAwaitSave(
	ctx context.Context, in invocation, files []string, run func(context.Context, invocation) error,
) (err error) {
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, watcher.Close()) }()
	var paths []string
	for _, file := range files {
		watched, err := watchFile(watcher, file)
		if err != nil {
			return fmt.Errorf("cannot watch the folder of %s: %w", file, err)
		}
		paths = append(paths, watched...)
	}
	err = run(ctx, in)
	if errors.Is(err, context.Canceled) {
		return err
	}
	in.messages.complain(err)
	in.messages.say("watching %s; Ctrl-C stops", files[0])
	return awaitSave(ctx, watcher, paths)
}

// watchFile gives the paths under which changes will be reported: the file's
// own, and for a link also that of its target.
func watchFile(watcher *fsnotify.Watcher, file string) ([]string, error) {
	folder, name := filepath.Split(file)
	folder, err := realPath(cmp.Or(folder, "."))
	if err != nil {
		return nil, err
	}
	target, err := realPath(file)
	if err != nil {
		return nil, err
	}
	// Folders are watched, because many editors replace the file.
	err = cmp.Or(watcher.Add(folder), watcher.Add(filepath.Dir(target)))
	return []string{filepath.Join(folder, name), target}, err
}

// realPath is absolute and has no links. A folder needs one spelling, since
// fsnotify reports it under the first that it was given.
func realPath(path string) (string, error) {
	if !filepath.IsAbs(path) {
		here, err := os.Getwd()
		if err != nil {
			return "", err
		}
		path = here + string(filepath.Separator) + path // Join would misread ".." after a link
	}
	return filepath.EvalSymlinks(path)
}

// awaitSave returns once a file was written or removed, or its folder was, and all is still.
func awaitSave(ctx context.Context, watcher *fsnotify.Watcher, paths []string) error {
	var settled <-chan time.Time
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case err := <-watcher.Errors:
			return err
		case event := <-watcher.Events:
			if slices.ContainsFunc(paths, func(path string) bool { return changes(event, path) }) {
				settled = time.After(settleTime)
			}
		case <-settled:
			return nil
		}
	}
}

func changes(event fsnotify.Event, path string) bool {
	const gone = fsnotify.Remove | fsnotify.Rename
	switch filepath.Clean(event.Name) {
	case path:
		return event.Has(fsnotify.Write | fsnotify.Create | gone)
	case filepath.Dir(path):
		return event.Has(gone)
	}
	return false
}

// awaitReturn waits until all the files exist. It polls, since their folders may be gone too.
func awaitReturn(ctx context.Context, files []string) error {
	for slices.ContainsFunc(files, isAbsent) {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case <-time.After(settleTime):
		}
	}
	return ctx.Err()
}
