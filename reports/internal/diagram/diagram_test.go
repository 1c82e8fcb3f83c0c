package diagram

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/sprague/sprague/reports/internal/canvas"
	"github.com/sprague/sprague/reports/internal/figure"
	"github.com/sprague/sprague/reports/internal/fixture"
)

// randomAutomaton has loops, and arrows forwards, back and within a column.
func randomAutomaton(random *rand.Rand, states int) Automaton {
	a := Automaton{Title: fixture.Hostile, Caption: fixture.Hostile}
	for to := range states {
		a.Accepts = append(a.Accepts, random.IntN(2) == 0)
		sources := []int{random.IntN(max(to, 1)), random.IntN(states), random.IntN(states)}
		slices.Sort(sources)
		for _, from := range slices.Compact(sources) {
			letters := slices.Repeat([]string{"[0,1]"}, 1+random.IntN(5))
			a.Arrows = append(a.Arrows, Arrow{From: from, To: to, Letters: letters})
		}
	}
	return a
}

func TestNothingOverlaps(t *testing.T) {
	const tolerance = 1e-6
	random := rand.New(rand.NewPCG(1, 2))
	for states := 1; states <= 20; states++ {
		a := randomAutomaton(random, states)
		l := newLayout(a, func(line string) float64 { return 4 * float64(len(line)) })
		labels := 0
		right := 0.0
		for _, c := range l.columns {
			top := 0.0
			for _, s := range c.slots {
				if s.y-s.below < top-tolerance || c.x-s.width/2 < right-tolerance {
					t.Fatalf("%d states: slot %d of column %d meets another", states, s.rank, s.column)
				}
				top = s.y + s.above
				labels += min(len(s.label), 1)
			}
			right = c.x + c.width/2
			if top > l.height+tolerance || right > l.width+tolerance {
				t.Fatalf("%d states: a column is beyond the page", states)
			}
		}
		if labels != len(a.Arrows) {
			t.Errorf("%d labels for %d arrows", labels, len(a.Arrows))
		}
	}
}

func TestEveryLetterIsWritten(t *testing.T) {
	a := randomAutomaton(rand.New(rand.NewPCG(3, 4)), 9)
	letters := 0
	for _, arrow := range a.Arrows {
		letters += len(arrow.Letters)
	}
	var svg, dot strings.Builder
	if err := Draw(&svg, a, figure.Options{NewCanvas: canvas.SVG}); err != nil {
		t.Fatal(err)
	}
	if err := DOT(&dot, a); err != nil {
		t.Fatal(err)
	}
	for _, file := range []string{svg.String(), dot.String()} {
		if count := strings.Count(file, "[0,1]"); count != letters {
			t.Errorf("%d letters of %d are in:\n%.500s", count, letters, file)
		}
		if strings.Contains(file, "\x1b") {
			t.Errorf("the title steers a terminal:\n%.500q", file)
		}
	}
	if strings.Contains(svg.String(), "<script>") {
		t.Error("the title is markup")
	}
}
