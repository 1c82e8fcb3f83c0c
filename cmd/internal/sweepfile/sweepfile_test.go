package sweepfile

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

const (
	header = "S,period,game,games,sweep\n"
	games  = 7
)

func shard(index, count int64) Shard {
	return Shard{Index: index, Count: count, Games: games, Fingerprint: "s01", Header: header}
}

// rows are those of a shard. Their first cell is quoted and holds a comma.
func rows(s Shard) []string {
	var all []string
	for game := s.Index; game <= s.Games; game += s.Count {
		all = append(all, fmt.Sprintf("\"{1,%d}\",2,%[1]d,%d,%s\n", game, s.Games, s.Fingerprint))
	}
	return all
}

func whole(s Shard) string { return header + strings.Join(rows(s), "") }

func save(t *testing.T, path, content string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
}

func wantFile(t *testing.T, path, want string) {
	t.Helper()
	got, err := os.ReadFile(path)
	if err != nil || string(got) != want {
		t.Errorf("%s holds %q (%v), want %q", filepath.Base(path), got, err, want)
	}
}

// resume completes a shard, and returns how many rows it found there.
func resume(t *testing.T, path string, s Shard) int64 {
	t.Helper()
	partial := Find(path, s)
	err := partial.Complete(func(w io.Writer) error {
		_, err := io.WriteString(w, strings.Join(rows(s)[partial.Rows:], ""))
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return partial.Rows
}

func TestResumeFromEveryCut(t *testing.T) {
	s := shard(2, 3)
	path := filepath.Join(t.TempDir(), "out.csv")
	for length := range len(whole(s)) + 1 {
		start := whole(s)[:length]
		save(t, path, start)
		found := resume(t, path, s)
		want := max(strings.Count(start, "\n")-1, 0)
		if found != int64(want) {
			t.Errorf("found %d rows in %q, want %d", found, start, want)
		}
		wantFile(t, path, whole(s))
	}
}

func TestOtherContentStaysUntilTheSweepIsWhole(t *testing.T) {
	s := shard(1, 1)
	otherSweep := s
	otherSweep.Fingerprint = "s02"
	for _, old := range []string{"notes\n", whole(otherSweep), whole(shard(1, 2)), whole(s) + "notes\n"} {
		path := filepath.Join(t.TempDir(), "out.csv")
		save(t, path, old)
		stopped := errors.New("stopped")
		err := Find(path, s).Complete(func(w io.Writer) error {
			_, err := io.WriteString(w, rows(s)[0])
			return errors.Join(err, stopped)
		})
		if !errors.Is(err, stopped) {
			t.Fatal(err)
		}
		wantFile(t, path, old)

		found := resume(t, path, s)
		if found != 1 {
			t.Errorf("found %d rows in the spare file, want 1", found)
		}
		wantFile(t, path, whole(s))
	}
}

func TestCanResume(t *testing.T) {
	folder := t.TempDir()
	for path, want := range map[string]bool{
		filepath.Join(folder, "new.csv"): true,
		folder:                           false,
		"":                               false,
		"/dev/stdout":                    false,
	} {
		if CanResume(path) != want {
			t.Errorf("CanResume(%q) is not %v", path, want)
		}
	}
}

func merged(t *testing.T, contents ...string) (string, error) {
	t.Helper()
	folder := t.TempDir()
	var paths []string
	for i, content := range contents {
		path := filepath.Join(folder, fmt.Sprint(i, ".csv"))
		save(t, path, content)
		paths = append(paths, path)
	}
	if err := CheckMerge(paths); err != nil {
		return "", err
	}
	var out strings.Builder
	err := Merge(&out, paths)
	return out.String(), err
}

func TestMergeGivesTheWholeSweep(t *testing.T) {
	for count := int64(1); count <= games+2; count++ { // the last shards have no row
		var contents []string
		for index := count; index >= 1; index-- {
			contents = append(contents, whole(shard(index, count)))
		}
		got, err := merged(t, contents...)
		if err != nil || got != whole(shard(1, 1)) {
			t.Errorf("%d shards give %q (%v)", count, got, err)
		}
	}
}

func TestMergeRefuses(t *testing.T) {
	odd := whole(shard(1, 2))
	even := whole(shard(2, 2))
	for _, c := range []struct{ second, want string }{
		{second: header, want: "game 2 of 7 is missing"},
		{second: odd, want: "game 1 is repeated"},
		{second: even + rows(shard(2, 2))[0], want: "out of their order"},
		{second: strings.TrimSuffix(even, "\n"), want: "middle of a row"},
		{second: strings.ReplaceAll(even, "s01", "s02"), want: "another sweep"},
		{second: strings.Replace(even, "period", "saltus", 1), want: "another sweep"},
		{second: even + "1,2\n", want: "no sweep wrote"},
		{second: "n,grundy\n", want: "not the CSV output"},
	} {
		_, err := merged(t, odd, c.second)
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%q: got %v, want %q", c.second, err, c.want)
		}
	}
}

// A writeLog keeps each write apart.
type writeLog []string

func (l *writeLog) Write(data []byte) (int, error) {
	*l = append(*l, string(data))
	return len(data), nil
}

func TestRowWriterSendsWholeRows(t *testing.T) {
	const row = "1,2,3\n"
	const count = 3 * mostPendingBytes / len(row)
	var log writeLog
	w := NewRowWriter(&log)
	for range count {
		if err := w.WriteRow(row); err != nil {
			t.Fatal(err)
		}
	}
	if err := w.Flush(); err != nil {
		t.Fatal(err)
	}
	if log[0] != row {
		t.Error("the first row was held back")
	}
	for _, sent := range log {
		if !strings.HasSuffix(sent, "\n") || len(sent) >= mostPendingBytes+len(row) {
			t.Errorf("a write of %d bytes ends in %q", len(sent), sent[len(sent)-1:])
		}
	}
	if strings.Join(log, "") != strings.Repeat(row, count) {
		t.Error("the writes do not add up to the rows")
	}
}
