package web

import (
	"os"
	"strings"
	"testing"

	"github.com/sprague/sprague/cmd/internal/request"
)

func TestSave(t *testing.T) {
	const typed = "name Né\ntake 1, 5\n"
	for name, test := range map[string]struct{ before, shown, after, refusal string }{
		"plain":       {before: "take 1\n", shown: "take 1\n", after: typed},
		"faulty":      {before: "tkae 1\n", shown: "tkae 1\n", after: typed},
		"empty":       {after: typed},
		"Windows":     {before: "\ufefftake 1\r\n", shown: "take 1\n", after: "\ufeffname Né\r\ntake 1, 5\r\n"},
		"UTF-16":      {before: "\xff\xfe#\x00\xe9\x00", shown: "#é", after: typed},
		"a code page": {before: "# \xe9\n", shown: "# \ufffd\n", after: "# \xe9\n", refusal: "encoding"},
	} {
		t.Run(name, func(t *testing.T) {
			path := writeFile(t, "mine.rule", test.before)
			s := serve(t, path, request.Request{})
			stored := ask[storedRule](t, s, "file", nothing{}).result
			if stored.Text != test.shown {
				t.Errorf("it shows %q", stored.Text)
			}
			ask[description](t, s, "describe", about(typed))
			if readFile(t, path) != test.before {
				t.Error("it was written before Save")
			}
			r := try[storedRule](t, s, "save", saveQuestion{Game: gameSpec{Rule: typed}, Version: stored.Version})
			if (r.fault != nil) != (test.refusal != "") || r.fault != nil && !strings.Contains(r.fault.Text, test.refusal) {
				t.Errorf("the fault is %+v", r.fault)
			}
			if got := readFile(t, path); got != test.after {
				t.Errorf("the file has %q, want %q", got, test.after)
			}
		})
	}
}

func TestSaveKeepsAnOutsideChange(t *testing.T) {
	path := writeFile(t, "mine.rule", "take 1\n")
	s := serve(t, path, request.Request{})
	question := saveQuestion{Game: gameSpec{Rule: "take 3\n"}, Version: ask[storedRule](t, s, "file", nothing{}).result.Version}
	rewrite(t, path, "take 2\n")
	if r := try[storedRule](t, s, "save", question); r.fault == nil || readFile(t, path) != "take 2\n" {
		t.Errorf("the change was overwritten: %+v", r)
	}
	if err := os.Remove(path); err != nil {
		t.Fatal(err)
	}
	question.Version = ask[storedRule](t, s, "file", nothing{}).result.Version
	ask[storedRule](t, s, "save", question)
	if got := readFile(t, path); got != "take 3\n" {
		t.Errorf("a removed file comes back as %q", got)
	}
}

func TestSaveNeedsAFileOfTheSameLanguage(t *testing.T) {
	for rule, want := range map[string]string{"nim": "no file", writeFile(t, "mine.star", ""): "other language"} {
		r := try[storedRule](t, serve(t, rule, request.Request{}), "save", saveQuestion{Game: gameSpec{Rule: "take 1"}})
		if r.fault == nil || !strings.Contains(r.fault.Text, want) {
			t.Errorf("%s: got %+v", rule, r.fault)
		}
	}
}
