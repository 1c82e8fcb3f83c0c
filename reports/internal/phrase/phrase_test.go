package phrase

import (
	"testing"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/grundy/study"
)

func TestPhrases(t *testing.T) {
	normal := &grundy.Game{}
	misere := &grundy.Game{Name: "Nim", Misere: true}
	tests := []struct{ got, want string }{
		{GameName(normal), "The game"},
		{GameName(misere), "Nim"},
		{UnderPlay(normal), ""},
		{UnderPlay(misere), " under misère play"},
		{UnderPlay(&grundy.Game{Name: "MISÈRE Nim", Misere: true}), ""},
		{Content(&grundy.Table{Game: normal}), "Grundy values"},
		{Content(&grundy.Table{Game: normal, Content: grundy.Remoteness}), "remoteness"},
		{Content(&grundy.Table{Game: misere, Content: grundy.Outcomes}), "misère outcomes"},
		{grundy.Value{Grundy: grundy.Unknown, Drawn: true}.Symbol(), "D"},
		{Value(grundy.Value{Grundy: grundy.Unknown, Infinite: &grundy.Infinite{Finite: []int64{0, 3}}}), "value ∞(0,3)"},
		{Value(grundy.Value{Grundy: 3}), "value 3"},
		{Value(grundy.Value{Grundy: grundy.Unknown}), "a win, of unknown value"},
		{Count(0, "move"), "0 moves"},
		{Count(1, "move"), "1 move"},
		{grundy.SumText(nil), "nothing"},
		{grundy.SumText([]grundy.Position{{3}, {1, 2}}), "3 + (1, 2)"},
		{Evidence(study.Finding{Kind: "none", Basis: grundy.Observed, CheckedTo: 9}), "Searched up to 9."},
		{Evidence(study.Finding{Basis: grundy.Observed, CheckedTo: 9}), "Observed up to 9; not proved."},
		{Evidence(study.Finding{Basis: grundy.Proved, CheckedTo: 9}), "Proved; checked to 9."},
		{Capitalize("values"), "Values"},
		{Capitalize("φ by n"), "φ by n"},
		{Capitalize(""), ""},
	}
	for _, test := range tests {
		if test.got != test.want {
			t.Errorf("got %q, want %q", test.got, test.want)
		}
	}
}

func TestWrap(t *testing.T) {
	tests := []struct {
		text  string
		width int
		want  string
	}{
		{"one  two\nthree", 0, "one two three\n"},
		{"φφφ φφφ φφφ", 7, "φφφ φφφ\n  φφφ\n"},
		{"one two three six", 8, "one two\n  three\n  six\n"},
		{"unbreakable a", 4, "unbreakable\n  a\n"},
		{"", 4, "\n"},
	}
	for _, test := range tests {
		if got := Wrap(test.text, test.width, "  "); got != test.want {
			t.Errorf("Wrap(%q, %d) = %q, want %q", test.text, test.width, got, test.want)
		}
	}
}
