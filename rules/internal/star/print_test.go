package star_test

import (
	"slices"
	"testing"
)

func TestPrintGivesItsPlace(t *testing.T) {
	const text = "print(\"top\")\ndef moves(p):\n  print(\"at\", p)\n  return []"
	var lines []string
	g, err := parse(t, text).Bind(nil, 1, func(line string) { lines = append(lines, line) })
	if err != nil {
		t.Fatal(err)
	}
	checkValues(t, g.Game, 1, 0, 0)
	want := []string{"g.star:1: top", "g.star:3: at (0,)", "g.star:3: at (1,)"}
	if !slices.Equal(lines, want) {
		t.Errorf("got %q, want %q", lines, want)
	}
	checkValues(t, bind(t, text, 1), 1, 0, 0) // with nowhere to print to
}

func TestFileThatFailsShowsItsLastPrint(t *testing.T) {
	const text = "print(7)\nx = 1 // 0"
	checkFault(t, text, firstFault(t, text), "(after printing g.star:1: 7)")
}
