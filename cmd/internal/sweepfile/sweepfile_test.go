package sweepfile

import (
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"golang.org/x/text/encoding/unicode"

	"github.com/sprague/sprague/internal/durable"
)

const (
	header = "S,density,game,games,sweep\n"
	games  = 7
)

func shard(index, count int64) Shard {
	columns := strings.Split(strings.TrimSpace(header), ",")
	return Shard{Index: index, Count: count, Games: games, Fingerprint: "s0123456789", Columns: columns}
}

// rows are those of a shard. Their first cell is quoted and holds a comma.
func rows(s Shard) []string {
	var all []string
	for game := s.Index; game <= s.Games; game += s.Count {
		all = append(all, fmt.Sprintf("\"{1,%d}\",0.5000,%[1]d,%d,%s\n", game, s.Games, s.Fingerprint))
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

// tryResume completes a shard, and returns how many rows it found there.
func tryResume(path string, s Shard) (int64, error) {
	partial, err := Resume(path, s, func([]string) {})
	if err != nil {
		return 0, err
	}
	defer partial.Close()
	found := partial.Rows
	return found, partial.Complete(func(w io.Writer) error {
		var rest string
		for i, line := range rows(s) {
			if !partial.Has(s.Index + int64(i)*s.Count) {
				rest += line
			}
		}
		_, err := io.WriteString(w, rest)
		return err
	})
}

func resume(t *testing.T, path string, s Shard) int64 {
	t.Helper()
	found, err := tryResume(path, s)
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func TestResumeFromEveryCut(t *testing.T) {
	s := shard(2, 3)
	path := filepath.Join(t.TempDir(), "out.csv")
	for length := range len(whole(s)) + 1 {
		start := whole(s)[:length]
		save(t, path, start)
		found := resume(t, path, s)
		want := strings.Count(start, s.Fingerprint)
		if found != int64(want) {
			t.Errorf("found %d rows in %q, want %d", found, start, want)
		}
		wantFile(t, path, whole(s))
	}
}

func TestOtherContentStaysUntilTheSweepIsWhole(t *testing.T) {
	s := shard(1, 2)
	otherSweep := s
	otherSweep.Fingerprint = "s02abcdef00"
	for _, old := range []string{"notes\n", whole(otherSweep), whole(shard(2, 2))} {
		path := filepath.Join(t.TempDir(), "out.csv")
		save(t, path, old)
		stopped := errors.New("stopped")
		save(t, path+".part", "other work")
		partial, err := Resume(path, s, func([]string) {})
		if err != nil {
			t.Fatal(err)
		}
		if _, err := tryResume(path, s); !errors.Is(err, durable.ErrInUse) {
			t.Errorf("a second run gave %v", err)
		}
		err = partial.Complete(func(w io.Writer) error {
			_, err := io.WriteString(w, rows(s)[0])
			return errors.Join(err, stopped)
		})
		partial.Close()
		if !errors.Is(err, stopped) {
			t.Fatal(err)
		}
		wantFile(t, path, old)

		found := resume(t, path, s)
		if found != 1 {
			t.Errorf("found %d rows in the spare file, want 1", found)
		}
		wantFile(t, path+".part", "other work")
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
	merge, err := NewMerge(paths)
	if err != nil {
		return "", err
	}
	var out strings.Builder
	err = merge.Write(&out)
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
		{second: even + rows(shard(2, 2))[0], want: "game 2 is repeated"},
		{second: strings.TrimSuffix(even, "9\n"), want: "middle of a row"},
		{second: strings.ReplaceAll(even, "s01", "s02"), want: "another sweep"},
		{second: strings.Replace(even, "density", "saltus", 1), want: "another sweep"},
		{second: even + "1,2\n", want: "cut short"},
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
	for _, sent := range log {
		if !strings.HasSuffix(sent, "\n") || len(sent) >= mostPendingBytes+len(row) {
			t.Errorf("a write of %d bytes ends in %q", len(sent), sent[len(sent)-1:])
		}
	}
	if strings.Join(log, "") != strings.Repeat(row, count) {
		t.Error("the writes do not add up to the rows")
	}
}

func TestARowDoesNotWaitForTheNext(t *testing.T) {
	from, to := io.Pipe()
	w := NewRowWriter(to)
	for _, row := range []string{"1\n", "2\n"} {
		if err := w.WriteRow(row); err != nil {
			t.Fatal(err)
		}
		got := make([]byte, len(row))
		if _, err := io.ReadFull(from, got); err != nil || string(got) != row {
			t.Errorf("got %q (%v)", got, err)
		}
	}
}

func TestFilesFromASpreadsheet(t *testing.T) {
	s := shard(1, 1)
	lines := rows(s)
	resave := func(text string) map[string]string {
		wide, _ := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(text) // it is ASCII
		return map[string]string{
			"CRLF":         strings.ReplaceAll(text, "\n", "\r\n"),
			"mark":         "\ufeff" + text,
			"UTF-16":       wide,
			"quotes":       strings.ReplaceAll(text, s.Fingerprint, `"`+s.Fingerprint+`"`),
			"blank lines":  text + "\n,,,,\n",
			"no line end":  strings.TrimSuffix(text, "\n"),
			"empty cells":  strings.ReplaceAll(text, "\n", ",,\n"),
			"short number": strings.ReplaceAll(text, "0.5000", "0.5"),
			"moved column": regexp.MustCompile(`(?m)^(.*),(\w+)$`).ReplaceAllString(text, "$2,$1"),
		}
	}
	for name, text := range resave(header + lines[4] + lines[0] + lines[2]) {
		path := filepath.Join(t.TempDir(), name)
		save(t, path, text)
		if found := resume(t, path, s); found != 3 {
			t.Errorf("%s: found %d rows", name, found)
		}
		wantFile(t, path, whole(s))
		got, err := merged(t, whole(shard(2, 2))+lines[6], text)
		if err != nil || got != whole(s) {
			t.Errorf("%s: merged to %q (%v)", name, got, err)
		}
	}
}

func TestWhatIsInDoubtIsRefusedAndKept(t *testing.T) {
	s := shard(1, 1)
	half := header + rows(s)[0]
	for want, text := range map[string]string{
		"lacks the column density": strings.NewReplacer("density,", "", "0.5000,", "").Replace(half),
		"extra column":             strings.ReplaceAll(half, "\n", ",mine\n"),
		`separated by ";"`:         strings.ReplaceAll(half, ",", ";"),
		"carriage return":          strings.ReplaceAll(half, "\n", "\r"),
		"not its first line":       "My sweep\n" + half,
		":3: the row is cut short": half + "{2},0.5,,,\n",
		`density is "0,5"`:         strings.ReplaceAll(half, "0.5000", `"0,5"`),
		`S is "1.2E+11"`:           strings.ReplaceAll(half, `"{1,1}"`, "1.2E+11"),
		"two different rows":       half + strings.ReplaceAll(rows(s)[0], "0.5", "0.6"),
	} {
		path := filepath.Join(t.TempDir(), "out.csv")
		save(t, path, text)
		if _, err := tryResume(path, s); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("got %v, want %q", err, want)
		}
		wantFile(t, path, text)
	}
}

func TestNumbersGetTheirZerosBack(t *testing.T) {
	for cell, want := range map[string]string{
		"0": "0.0000", "1": "1.0000", "1.0000": "1.0000", "0.05": "0.05000",
		"0.10000": "0.10000", "1.2E-05": "0.00001200",
	} {
		if got, ok := mendDensity(cell); !ok || got != want {
			t.Errorf("%s became %s, want %s", cell, got, want)
		}
	}
	const codes = "code,game,games,sweep\n%s,1,2,s0123456789\n0.71,2,2,s0123456789\n"
	got, err := merged(t, fmt.Sprintf(codes, "0.7"))
	if err != nil || got != fmt.Sprintf(codes, "0.70") {
		t.Errorf("got %q (%v)", got, err)
	}
}
