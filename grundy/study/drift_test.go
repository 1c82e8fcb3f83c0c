package study

import (
	"math"
	"math/rand/v2"
	"strconv"
	"strings"
	"testing"

	"github.com/sprague/sprague/grundy"
)

func simpleSlopes() []float64 {
	return []float64{1.5, 2, 2.25, 5.0 / 3, math.Phi, math.Sqrt2, 1 + math.Sqrt2, (3 + math.Sqrt(13)) / 2}
}

// noisyBeam has a point for each x, within a strip of the given width before it is rounded.
func noisyBeam(random *rand.Rand, slope, noise, size float64) []point {
	var points []point
	offset := random.Float64()
	for x := 1.0; slope*x <= size; x++ {
		y := math.Floor(slope*x + offset + noise*(random.Float64()-0.5))
		if y > 0 && y <= size {
			points = append(points, point{x: x, y: y})
		}
	}
	return points
}

// checkDigits fails if a slope without a name is off by more than 1 in its last digit.
func checkDigits(t *testing.T, l Line, slope float64) {
	t.Helper()
	if l.Exact.W != 0 {
		return
	}
	text := decimal(l.Slope, l.Tolerance)
	_, decimals, _ := strings.Cut(text, ".")
	shown, err := strconv.ParseFloat(text, 64)
	if err != nil || math.Abs(shown-slope) > math.Pow10(-len(decimals)) {
		t.Errorf("%v is written as %s", slope, text)
	}
}

// A name is always false here but for the offset 0. No test can refute one before
// the points have drifted by a fair part of their scatter.
func TestBeamsNearSimpleSlopes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	for _, size := range []float64{1000, 8000} {
		for _, off := range []float64{0, 1e-2, 1e-3, 1e-4, 1e-5} {
			var trials, named int
			for _, noise := range []float64{0, 1, 4, 10} {
				for _, simple := range simpleSlopes() {
					for _, slope := range []float64{simple - off, simple + off} {
						lines := fitBeams(noisyBeam(random, slope, noise, size), size)
						if len(lines) != 1 {
							t.Fatalf("slope %v, noise %v: got %v", slope, noise, lines)
						}
						checkDigits(t, lines[0], slope)
						trials++
						if lines[0].Exact.W == 0 {
							continue
						}
						named++
						drift := math.Abs(lines[0].Slope-slope) * size / slope
						if drift > 1+noise/2 {
							t.Errorf("slope %v, noise %v, size %v: named %v", slope, noise, size, lines[0].Exact)
						}
					}
				}
			}
			t.Logf("size %v, off by %v: %d of %d are named", size, off, named, trials)
			if off == 0 && named < trials*2/3 {
				t.Errorf("size %v: only %d of %d true slopes are named", size, named, trials)
			}
		}
	}
}

func TestBeamsOfRandomSlopesAreSeldomNamed(t *testing.T) {
	const trials, size = 1000, 1000
	random := rand.New(rand.NewPCG(3, 4))
	named := 0
	for i := range trials {
		slope := 1 + 3*random.Float64()
		for _, l := range fitBeams(noisyBeam(random, slope, float64(i%5), size), size) {
			checkDigits(t, l, slope)
			if l.Exact.W != 0 {
				named++
			}
		}
	}
	t.Logf("%d of %d are named", named, trials)
	if named > trials/25 {
		t.Errorf("%d of %d are named", named, trials)
	}
}

func TestBeamThatWidensIsNotNamed(t *testing.T) {
	var points []point
	for x := 1.0; x <= 4000; x++ {
		points = append(points, point{x: x, y: math.Round(2*x + math.Sqrt(x)*math.Sin(x)/4)})
	}
	if lines := fitBeams(points, 8000); len(lines) != 1 || lines[0].Exact.W != 0 {
		t.Errorf("got %+v", lines)
	}
}

// coneEdge is the edge that is found where the points up to a slope lose.
func coneEdge(slope, size float64) Line {
	below, above := point{x: 1}, point{y: 1}
	for x := 1.0; slope*x < size; x++ {
		under := point{x: x, y: math.Floor(slope * x)}
		if compareSlopes(under, below) > 0 {
			below = under
		}
		over := point{x: x, y: under.y + 1}
		if compareSlopes(over, above) < 0 {
			above = over
		}
	}
	return edgeBetween(below, above, point{x: size, y: size})
}

func TestEdgesNearSimpleSlopes(t *testing.T) {
	const size = 1023
	for _, off := range []float64{0, 1e-2, 1e-3, 1e-4, 1e-5} {
		named := 0
		for _, simple := range simpleSlopes() {
			for _, slope := range []float64{simple - off, simple + off} {
				edge := coneEdge(slope, size)
				checkDigits(t, edge, slope)
				if edge.Exact.W == 0 {
					if off == 0 {
						t.Errorf("%v is not named", slope)
					}
					continue
				}
				named++
				if math.Abs(edge.Slope-slope)*size/slope > 1 {
					t.Errorf("%v is named %v, which misses by more than a cell", slope, edge.Exact)
				}
			}
		}
		t.Logf("off by %v: %d of %d are named", off, named, 2*len(simpleSlopes()))
	}
}

func TestEdgesOfRandomSlopesAreSeldomNamed(t *testing.T) {
	const trials = 1000
	random := rand.New(rand.NewPCG(5, 6))
	named := 0
	for range trials {
		if coneEdge(1+3*random.Float64(), 1023).Exact.W != 0 {
			named++
		}
	}
	t.Logf("%d of %d are named", named, trials)
	if named > trials/20 {
		t.Errorf("%d of %d are named", named, trials)
	}
}

func TestMeasureLines(t *testing.T) {
	const pair = "position a, b unordered; take (k, 0), "
	for _, test := range []struct {
		game   string
		slope  float64 // of the steepest line
		name   string
		proved bool
	}{
		{game: "wythoff", slope: math.Phi, name: "φ", proved: true},
		{game: "maharaja-nim", slope: math.Phi, name: "φ"},
		{game: "fraenkel-wythoff", slope: 1 + math.Sqrt2, name: "1+√2", proved: true},
		{game: pair + "(k, k) for k in 1..; stop if a + b <= 2", slope: math.Phi, name: "φ"},
		{game: pair + "(k, k), (k, 2*k) for k in 1..", slope: 2.2477},
		{game: "multiplication", slope: 162},
	} {
		g := mustLoad(t, test.game)
		table, err := grundy.Tabulate(t.Context(), g, g.Box(300), grundy.Outcomes, grundy.Options{})
		if err != nil {
			t.Fatal(err)
		}
		lines, err := MeasureLines(t.Context(), table, grundy.Options{})
		if err != nil || len(lines) == 0 {
			t.Fatalf("%s: got %v, %v", test.game, lines, err)
		}
		steepest := lines[0]
		var name string
		if steepest.Exact.W != 0 {
			name = steepest.Exact.String()
		}
		near := math.Abs(steepest.Slope-test.slope) <= steepest.Tolerance+sameSlope
		if name != test.name || !near || lines[len(lines)-1].Proved != test.proved {
			t.Errorf("%s: got %+v", test.game, lines)
		}
	}
}

func TestEquationHasOnlyCertainDigits(t *testing.T) {
	for want, l := range map[string]Line{
		"b ≈ 2.248·a":  {Slope: 2.24763, Tolerance: 3e-4},
		"b ≈ 2.25·a":   {Slope: 2.24763, Tolerance: 6e-4},
		"b ≈ 2.2476·a": {Slope: 2.24763, Tolerance: 1e-9},
		"b ≈ 162·a":    {Slope: 162.08, Tolerance: 0.08},
		"b ≈ 160·a":    {Slope: 162.5, Tolerance: 0.5},
		"b ≈ 0.006·a":  {Slope: 0.0062, Tolerance: 0.01},
		"b ≈ 1.37·a":   {Slope: 1.37},
	} {
		if got := l.Equation("a", "b"); got != want {
			t.Errorf("%+v: got %s, want %s", l, got, want)
		}
	}
}
