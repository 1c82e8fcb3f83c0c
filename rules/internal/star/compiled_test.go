package star_test

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/rules/internal/star"
)

// A transcript is a [grundy.Moves] that writes down what it is given.
type transcript []string

func (t *transcript) To(p grundy.Position) { t.Split(p) }

func (t *transcript) Split(parts ...grundy.Position) { *t = append(*t, fmt.Sprint(parts)) }

func (t *transcript) Run(int64, []grundy.Position, []grundy.Position) {}

// playOut writes down all that a script's functions give for some positions.
func playOut(t *testing.T, script *star.Script) transcript {
	g, err := script.Bind(nil, 0, nil)
	if err != nil {
		t.Fatal(err)
	}
	var all transcript
	for _, p := range []grundy.Position{{}, {0}, {5}, {2, 3}, {1, 4, 6}, {1, 2, 2, 3}, {2000, 2, 29}} {
		if len(p) > 0 && p[0] > 100 && g.AnyLength { // a date
			continue
		}
		all = append(all, fmt.Sprint(g.Moves(p, &all)))
		for _, predicate := range []func(grundy.Position) (bool, error){g.Legal, g.Claim.Losing} {
			if predicate != nil {
				all = append(all, fmt.Sprint(predicate(p)))
			}
		}
		if g.Claim.Grundy != nil {
			all = append(all, fmt.Sprint(g.Claim.Grundy(p)))
		}
	}
	return all
}

func TestCompiledGamesAgreeWithTheInterpreter(t *testing.T) {
	texts := []string{
		"def moves(p): return [split(), split(p), split(1, [2], range(2)), p[1:], [-1]]",
		"def moves(p): return range(3)",
		"def moves(p): return split(p)",
		"def moves(p): return [p, (True,)]",
		"def moves(p): return [p, split(split(p))]",
		"position = ['a', 'b']\ndef moves(p): return [p, p[:1]]",
		"moves = lambda p: [p[1:]]\nlegal = len\ndef losing(p): pass\ndef grundy(p): return len(p) > 1",
	}
	files, _ := filepath.Glob("../../catalog/*.star") // the pattern is sound
	for _, file := range files {
		text, err := os.ReadFile(file)
		if err != nil {
			t.Fatal(err)
		}
		texts = append(texts, string(text))
	}
	for _, text := range texts {
		script := parse(t, text)
		got := playOut(t, script)
		want := playOut(t, script.Interpreted())
		if !slices.Equal(got, want) {
			t.Errorf("%s\ngot  %q\nwant %q", text, got, want)
		}
	}
}
