package position

import (
	"fmt"
	"slices"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/rules"
)

func readSum(rule, text string) ([]grundy.Part, error) {
	return NewReader(rule, rules.Settings{}, rules.Lookup).Sum(strings.Fields(text))
}

func TestSum(t *testing.T) {
	for _, c := range []struct{ rule, text, want string }{
		{rule: "nim", text: "3 6,9", want: "[3 6 9]"},
		{rule: "nim", text: "1e3 2 ** 4 ２５", want: "[1000 16 25]"},
		{rule: "wythoff", text: "(3, 4) [5;6] 7 8", want: "[(3, 4) (5, 6) (7, 8)]"},
		{rule: "wythoff", text: "3,500", want: "[(3, 500)]"},
		{rule: "chomp", text: "3 2 2 1", want: "[(3, 2, 2, 1)]"},
		{rule: "take-k-times", text: "9 last = 2 k=3 8", want: "[(9, 2, 1) (8, 0, 1)]"}, // n, last and first
		{rule: "s-nim", text: "9 S={2, 5} 4 S=1,2, 7", want: "[9 4 7]"},
		{rule: "nim", text: "5 + wythoff 3,4 ＋ kayles 11", want: "[5 (3, 4) 11]"},
	} {
		parts, err := readSum(c.rule, c.text)
		var positions []grundy.Position
		for _, part := range parts {
			positions = append(positions, part.Position)
		}
		if err != nil || fmt.Sprint(positions) != c.want {
			t.Errorf("%s %s: got %v (%v), want %s", c.rule, c.text, positions, err, c.want)
		}
	}
}

func TestSumRefuses(t *testing.T) {
	for _, c := range []struct{ rule, text, want string }{
		{rule: "nim", text: "", want: "one number, for n"},
		{rule: "nim", text: "1,000", want: "write 1000 or 1 000"},
		{rule: "nim", text: "3,500", want: "one number or several"},
		{rule: "wythoff", text: "3,050", want: "one number or several"},
		{rule: "wythoff", text: "1 2 3", want: "(a, b), found 3"},
		{rule: "chomp", text: "()", want: "one or more numbers"},
		{rule: "nim", text: "-1", want: "not a number from 0"},
		{rule: "nim", text: "1e30", want: "not a number from 0"},
		{rule: "bash", text: "m=3 9", want: "after a whole position"},
		{rule: "nim", text: "3 +", want: "a rule and its positions"},
		{rule: "nim", text: "3 + wytoff 1 2", want: "wythoff"},
	} {
		_, err := readSum(c.rule, c.text)
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s %s: got %v, want %q", c.rule, c.text, err, c.want)
		}
	}
}

func TestPartsWithTheSameParametersShareAGame(t *testing.T) {
	loads := 0
	load := func(name string) (*rules.Rule, error) {
		loads++
		return rules.Lookup(name)
	}
	// Nim has no parameter m, and would refuse it.
	reader := NewReader("bash", rules.Settings{Params: map[string]string{"m": "2"}}, load)
	parts, err := reader.Sum(strings.Fields("11 11 m=4 11 m=4 + nim 11 + bash 11"))
	if err != nil {
		t.Fatal(err)
	}
	solution, err := grundy.NewSolver(grundy.Options{}).Solve(t.Context(), parts, grundy.Question{})
	if err != nil {
		t.Fatal(err)
	}
	for i, want := range []int64{11 % 3, 11 % 5, 11 % 5, 11, 11 % 3} {
		if solution.Parts[i].Grundy != want {
			t.Errorf("part %d has the value %d, want %d", i, solution.Parts[i].Grundy, want)
		}
	}
	if parts[1].Game != parts[2].Game || parts[0].Game != parts[4].Game {
		t.Error("a game was made twice")
	}
	if loads != 2 {
		t.Errorf("two rules were loaded %d times", loads)
	}
}

func TestHeaps(t *testing.T) {
	got, err := Heaps("--at", "(3，1e2) 5")
	if err != nil || !slices.Equal(got, []int64{3, 100, 5}) {
		t.Errorf("got %v (%v)", got, err)
	}
	if _, err := Heaps("--at", "3 x"); err == nil {
		t.Error("x was read as a number")
	}
}

func TestFromBox(t *testing.T) {
	g := &grundy.Game{Coordinates: []grundy.Coordinate{
		{Name: "n"},
		{Name: "passes", Role: grundy.State, Start: 2},
		{Name: "last", Role: grundy.Last},
	}}
	box := grundy.Box{{Name: "n", Max: 9}, {Name: "last", Max: 9}}
	got := FromBox(g, box, grundy.Position{7, 3})
	if !slices.Equal(got, grundy.Position{7, 2, 3}) {
		t.Errorf("got %v", got)
	}
}

func TestEachLine(t *testing.T) {
	for input, want := range map[string]string{
		"1 2\n3":                    "1[1 2] 2[3] ",
		"1\r\n\r\n2\r3\r\n":         "1[1] 3[2] 4[3] ",
		"# a note\n4 # another\n\n": "2[4] ",
		"\xef\xbb\xbf5\n":           "1[5] ",
		"\xff\xfe6\x00\n\x007\x00":  "1[6] 2[7] ",
	} {
		var got strings.Builder
		// One byte at a time puts a CR and its LF in different reads.
		err := EachLine(iotest.OneByteReader(strings.NewReader(input)), func(number int, words []string) error {
			fmt.Fprintf(&got, "%d%v ", number, words)
			return nil
		})
		if err != nil || got.String() != want {
			t.Errorf("%q: got %q (%v), want %q", input, got.String(), err, want)
		}
	}
}
