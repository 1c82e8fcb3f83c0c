package safefile

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
)

func text(content string) func(io.Writer) error {
	return func(w io.Writer) error {
		_, err := io.WriteString(w, content)
		return err
	}
}

// oldFile makes a folder with one file, which holds "old".
func oldFile(t *testing.T) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "out")
	if err := os.WriteFile(path, []byte("old"), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// wantAlone checks the content of a file, and that nothing lies beside it.
func wantAlone(t *testing.T, path, want string) {
	t.Helper()
	got, err := os.ReadFile(path)
	if err != nil || string(got) != want {
		t.Errorf("the file holds %q (%v), want %q", got, err, want)
	}
	entries, err := os.ReadDir(filepath.Dir(path))
	if err != nil || len(entries) != 1 {
		t.Errorf("the folder holds %v (%v), want one file", entries, err)
	}
}

func TestWriteReplacesAFile(t *testing.T) {
	path := oldFile(t)
	if err := new(Writer).Write(path, text("new")); err != nil {
		t.Fatal(err)
	}
	wantAlone(t, path, "new")
}

func TestAFailureLeavesTheOldFile(t *testing.T) {
	path := oldFile(t)
	failure := errors.New("half way")
	err := new(Writer).Write(path, func(w io.Writer) error { return errors.Join(text("ne")(w), failure) })
	if !errors.Is(err, failure) {
		t.Errorf("got %v, want %v", err, failure)
	}
	wantAlone(t, path, "old")
}

func TestWriteKeepsLinkAndPermission(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows has no modes, and links need a privilege")
	}
	path := oldFile(t)
	link := filepath.Join(t.TempDir(), "link")
	if err := os.Symlink(path, link); err != nil {
		t.Fatal(err)
	}
	if err := new(Writer).Write(link, text("new")); err != nil {
		t.Fatal(err)
	}
	wantAlone(t, path, "new")
	info, err := os.Stat(path)
	if err != nil {
		t.Fatal(err)
	}
	if info.Mode().Perm() != 0o600 {
		t.Errorf("the mode became %v", info.Mode())
	}
}

func TestAbandonRemovesTheTemporaryFile(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("Windows cannot remove a file that is open")
	}
	path := oldFile(t)
	var w Writer
	err := w.Write(path, func(io.Writer) error {
		w.Abandon()
		wantAlone(t, path, "old")
		return nil
	})
	if err == nil {
		t.Error("an abandoned write succeeded")
	}
}

func TestCheck(t *testing.T) {
	path := oldFile(t)
	folder := filepath.Dir(path)
	otherSpelling := folder + "/./out"
	absent := filepath.Join(folder, "absent")
	for _, c := range []struct {
		name, path, other, want string
	}{
		{name: "an old file", path: path},
		{name: "two new files", path: absent, other: absent + "2"},
		{name: "a folder", path: folder, want: "it is a folder"},
		{name: "no folder", path: filepath.Join(absent, "out"), want: "cannot write " + absent},
		{name: "one old file", path: path, other: otherSpelling, want: "also the font"},
		{name: "one new file", path: absent, other: folder + "/./absent", want: "also the font"},
	} {
		err := Check(c.path, []Use{{Path: c.other, Role: "the font"}})
		if (err != nil) != (c.want != "") || err != nil && !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v, want %q", c.name, err, c.want)
		}
		wantAlone(t, path, "old")
	}
}

func TestOnlyWritingIsBlamedOnTheOutput(t *testing.T) {
	writing := &fs.PathError{Op: "write", Path: "temporary", Err: errors.New("disk full")}
	got := CannotWrite("out", writing).Error()
	if got != "cannot write out: disk full" {
		t.Errorf("got %q", got)
	}
	opening := &fs.PathError{Op: "open", Path: "font.ttf", Err: fs.ErrNotExist}
	got = new(Writer).Write(oldFile(t), func(io.Writer) error { return opening }).Error()
	if got != opening.Error() {
		t.Errorf("got %q", got)
	}
}
