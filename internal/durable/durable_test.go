package durable

import (
	"errors"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func TestEverySpellingIsOneFile(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("links need a privilege on Windows")
	}
	root := t.TempDir()
	t.Chdir(root)
	must(t, os.MkdirAll("a/b", 0o700))
	must(t, os.Symlink("a/b", "deep"))
	must(t, os.Symlink("a/out", "link"))
	must(t, os.Symlink("../../link", "a/b/chain"))
	file, err := Lock("a/out")
	must(t, err)
	defer file.Unlock()
	for _, stage := range []string{"before it exists", "after a rename"} {
		for _, name := range []string{"a/out", "./a//out", root + "/a/out", "deep/../out", "link", "deep/chain"} {
			_, err := Lock(name)
			if !errors.Is(err, ErrInUse) || !strings.HasPrefix(err.Error(), name) || !Same(name, "a/out") {
				t.Errorf("%s, %s is taken for another file (%v)", stage, name, err)
			}
		}
		if Same("out", "deep/../out") {
			t.Errorf("%s, two files are taken for one", stage)
		}
		must(t, file.Replace(func(io.Writer) error { return nil }))
	}
}

func TestWhatAKilledRunLeftIsClearedAway(t *testing.T) {
	for _, name := range []string{"out", strings.Repeat("long", 63)} {
		folder := t.TempDir()
		path := filepath.Join(folder, name)
		must(t, os.WriteFile(beside(path, "lock"), nil, 0o600))
		must(t, os.WriteFile(beside(path, "tmp"), []byte("half"), 0o600))
		file, err := Lock(path)
		must(t, err)
		must(t, file.Replace(func(io.Writer) error { return nil }))
		file.Unlock()
		entries, err := os.ReadDir(folder)
		if err != nil || len(entries) != 1 || entries[0].Name() != name {
			t.Errorf("the folder holds %v (%v)", entries, err)
		}
	}
}

// Runs that come and go race with the removal of the lock's file.
func TestNeverTwoHolders(t *testing.T) {
	path := filepath.Join(t.TempDir(), "out")
	var holders, turns atomic.Int64
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			for range 1000 {
				file, err := Lock(path)
				if err != nil {
					continue
				}
				turns.Add(1)
				if holders.Add(1) > 1 {
					t.Error("two runs hold the lock")
				}
				runtime.Gosched()
				holders.Add(-1)
				file.Unlock()
			}
		})
	}
	group.Wait()
	if turns.Load() == 0 {
		t.Error("nobody got the lock")
	}
}
