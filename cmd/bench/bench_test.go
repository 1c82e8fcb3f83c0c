package main

import (
	"os/exec"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// smallTo is quick for Python on two heaps, and one below a power of two for octal-games.
const smallTo = 63

// checkRivals compares with the library, at a small size, each rival whose name has the prefix.
func checkRivals(t *testing.T, folder, prefix string) {
	t.Helper()
	checked := 0
	for _, w := range works(folder) {
		w.to = smallTo
		w.period = false
		for _, r := range w.rivals {
			if !strings.HasPrefix(r.name, prefix) {
				continue
			}
			if r.absent {
				t.Skipf("the environment does not name %s", r.name)
			}
			table, err := w.compute()
			if err != nil {
				t.Fatal(err)
			}
			output, err := r.run(w.to)
			if err != nil {
				t.Fatal(err)
			}
			if err := r.compare(output, table, w.to); err != nil {
				t.Errorf("%s: %v", w.name, err)
			}
			checked++
		}
	}
	if checked == 0 {
		t.Errorf("no rival's name starts with %q", prefix)
	}
}

func need(t *testing.T, program string) {
	t.Helper()
	if _, err := exec.LookPath(program); err != nil {
		t.Skipf("%s is not installed", program)
	}
}

func TestGoLoopsAgreeWithTheLibrary(t *testing.T) { checkRivals(t, "", "plain Go") }

func TestCAndPythonLoopsAgreeWithTheLibrary(t *testing.T) {
	need(t, "cc")
	folder := t.TempDir()
	if err := buildLoops(folder); err != nil {
		t.Fatal(err)
	}
	checkRivals(t, folder, "C ")
	need(t, "python3")
	checkRivals(t, folder, "memoized Python")
}

func TestPeersAgreeWithTheLibrary(t *testing.T) {
	for _, peer := range []string{"ogs", "octal-games"} {
		t.Run(peer, func(t *testing.T) { checkRivals(t, "", peer) })
	}
}

func TestOtherValuesGiveNoRatio(t *testing.T) {
	wrong := work{name: "w", rule: "euclid", to: 9, rivals: []rival{goLoop(coprime)}}
	rows, err := ratioRows(wrong)
	if err == nil || !strings.Contains(err.Error(), "the values differ") {
		t.Errorf("got %q and %v, want a refusal", rows, err)
	}
}

func TestRows(t *testing.T) {
	small := []work{
		{name: "both", rule: "euclid", to: 9, rivals: []rival{goLoop(euclid), {name: "peer", absent: true}}, plain: "nim"},
		{name: "alone", rule: "kayles", period: true},
	}
	var out strings.Builder
	if err := writeRatios(&out, small); err != nil {
		t.Fatal(err)
	}
	if err := writeOurTimes(&out, small); err != nil {
		t.Fatal(err)
	}
	got := regexp.MustCompile(`\d[\d.e+-]*`).ReplaceAllString(out.String(), "N")
	want := `| work | against | its time | ours | ratio |
|---|---|--:|--:|--:|
| both | plain Go loop | N s | N s | N× |
| both | peer | skipped | N s | |
| both | our plain game | N s | N s | N× |
| alone | | | N s | |
| work | ours |
|---|--:|
| both | N s |
| alone | N s |
`
	if got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestChoose(t *testing.T) {
	all := []work{
		{name: "one", rivals: []rival{{name: "Go"}, {name: "Python"}}},
		{name: "two"},
	}
	for text, want := range map[string][]string{
		"":       {"one", "Go", "Python", "two"},
		"two":    {"two"},
		"Python": {"one", "Python"},
		"three":  nil,
	} {
		var got []string
		for _, w := range choose(all, text) {
			got = append(got, w.name)
			for _, r := range w.rivals {
				got = append(got, r.name)
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("%q keeps %v, want %v", text, got, want)
		}
	}
}
