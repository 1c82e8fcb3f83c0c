package main

import (
	"context"
	"errors"
	"fmt"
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
func watch(ctx context.Context, in invocation, run func(context.Context, invocation) error) (err error) {
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, watcher.Close()) }()
	files, err := watchFiles(watcher, in.args)
	if err != nil {
		return err
	}
	for {
		err := run(ctx, in)
		if errors.Is(err, context.Canceled) {
			return err
		}
		in.messages.complain(err)
		in.messages.say("watching %s; Ctrl-C stops", files[0])
		if err := awaitSave(ctx, watcher, files); err != nil {
			return err
		}
	}
}

// watchFiles starts to watch the arguments that are files, and gives their paths.
func watchFiles(watcher *fsnotify.Watcher, args []string) ([]string, error) {
	var files []string
	for _, arg := range args {
		path, err := filepath.EvalSymlinks(arg)
		if err != nil {
			continue
		}
		// The folder is watched, because many editors replace the file.
		if err := watcher.Add(filepath.Dir(path)); err != nil {
			return nil, fmt.Errorf("cannot watch the folder of %s", arg)
		}
		files = append(files, filepath.Clean(path))
	}
	if len(files) == 0 {
		return nil, fmt.Errorf("--watch needs a rule file, and there is none called %q", args[0])
	}
	return files, nil
}

func awaitSave(ctx context.Context, watcher *fsnotify.Watcher, files []string) error {
	var settled <-chan time.Time
	for {
		select {
		case <-ctx.Done():
			return ctx.Err()
		case err := <-watcher.Errors:
			return err
		case event := <-watcher.Events:
			if slices.Contains(files, filepath.Clean(event.Name)) && event.Has(fsnotify.Write|fsnotify.Create) {
				settled = time.After(settleTime)
			}
		case <-settled:
			if _, err := os.Stat(files[0]); err == nil {
				return nil
			}
		}
	}
}
