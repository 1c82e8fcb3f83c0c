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
	"github.com/spf13/cobra"
)

// settle is how long a file must stay untouched before it is read: editors
// save in several steps.
const settle = 100 * time.Millisecond

// watchable gives a command --watch.
func (a *app) watchable(cmd *cobra.Command, run func(args []string) error) func(args []string) error {
	watch := cmd.Flags().Bool("watch", false, "run again whenever the rule file is saved")
	return func(args []string) error {
		if !*watch {
			return run(args)
		}
		return a.watch(args, run)
	}
}

func (a *app) watch(args []string, run func(args []string) error) (err error) {
	watcher, err := fsnotify.NewWatcher()
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, watcher.Close()) }()
	var files []string
	for _, arg := range args {
		if path, err := filepath.EvalSymlinks(arg); err == nil {
			// The folder is watched, because many editors replace the file.
			if files = append(files, filepath.Clean(path)); watcher.Add(filepath.Dir(path)) != nil {
				return fmt.Errorf("cannot watch the folder of %s", arg)
			}
		}
	}
	if files == nil {
		return fmt.Errorf("--watch needs a rule file, and there is none called %q", args[0])
	}
	for {
		if err := run(args); errors.Is(err, context.Canceled) {
			return err
		} else if err != nil {
			a.report(err)
		}
		a.say("watching %s; Ctrl-C stops", files[0])
		if err := a.awaitSave(watcher, files); err != nil {
			return err
		}
	}
}

func (a *app) awaitSave(watcher *fsnotify.Watcher, files []string) error {
	var settled <-chan time.Time
	for {
		select {
		case <-a.ctx.Done():
			return a.ctx.Err()
		case err := <-watcher.Errors:
			return err
		case event := <-watcher.Events:
			if slices.Contains(files, filepath.Clean(event.Name)) && event.Has(fsnotify.Write|fsnotify.Create) {
				settled = time.After(settle)
			}
		case <-settled:
			if _, err := os.Stat(files[0]); err == nil {
				return nil
			}
		}
	}
}
