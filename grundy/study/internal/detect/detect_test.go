package detect

import (
	"context"
	"errors"
	"flag"
	"fmt"
	"math/big"
	"math/bits"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sprague/sprague/grundy/formula"
	"github.com/sprague/sprague/grundy/internal/law"
	"github.com/sprague/sprague/internal/integer"
)

var noisyTables = flag.Int("tables", 30, "how many random tables must have no law")

// A truth gives the entry of any position, without a formula.Func.
type truth func(p []int64) int64

func tabulate(entry truth, outcomes bool, sizes ...int64) *Sample {
	s := NewSample(sizes, outcomes)
	position := make([]int64, len(sizes))
	for more := true; more; more = advance(position, sizes) {
		s.Set(position, entry(position))
	}
	return s
}

func outcome(losing bool) int64 {
	if losing {
		return 0
	}
	return 1
}

// rootOf is ⌊k·√d⌋.
func rootOf(k, d int64) int64 {
	square := new(big.Int).Mul(big.NewInt(k), big.NewInt(k))
	return square.Sqrt(square.Mul(square, big.NewInt(d))).Int64()
}

// isTerm follows a rising sequence up to n.
func isTerm(n int64, next func(terms []int64) int64, terms ...int64) bool {
	for terms[len(terms)-1] < n {
		terms = append(terms, next(terms))
	}
	return slices.Contains(terms, n)
}

func atMostHalf(p []int64) int64 {
	n := p[0]
	for n%2 == 1 {
		n /= 2
	}
	return n / 2
}

func wythoff(p []int64) int64 {
	k := integer.Abs(p[0] - p[1])
	return outcome(slices.Min(p) == (k+rootOf(k, 5))/2)
}

// isInABand gives the outcomes of multiplying by 2 to 9 until a number is reached.
func isInABand(p []int64) int64 {
	power := int64(1)
	for 18*power < p[0] {
		power *= 18
	}
	return outcome(p[0] <= 1 || p[0] > 9*power)
}

func entryOf(program *formula.Program, p []int64) int64 {
	entry, _ := program.Eval(p...)
	return entry
}

// A truth is also an oracle, but for whole lines.
func (entry truth) At(p []int64) (int64, bool) { return entry(p), true }

func (truth) Line([]int64, int) *Sample { return nil }

// A hit is a table that one detector must explain.
type hit struct {
	propose    proposer
	sizes      []int64
	parameters int
	outcomes   bool
	edges      []law.Quadratic
	entry      truth
	symbols    string
	rare       [][]int64 // far positions with an outcome that random ones would miss
}

func (h hit) sample() *Sample {
	s := tabulate(h.entry, h.outcomes, h.sizes...)
	s.Edges = h.edges
	s.Parameters = h.parameters
	s.Beyond = h.entry
	return s
}

func hits() []hit {
	one, two := []int64{4096}, []int64{150, 120}
	pairs, _ := law.Pairs{S: 2, T: 2}.Func().Compile() // whose own test has their definition
	return []hit{{
		propose: proposePeriod, sizes: one,
		entry:   func(p []int64) int64 { return max(p[0]%3+2*(p[0]/3), 1) },
		symbols: "g(a) = (a mod 3) + 2·⌊a/3⌋, except at a = 0, where it is 1",
	}, {
		propose: proposePeriod, sizes: one, outcomes: true,
		entry:   func(p []int64) int64 { return outcome(p[0] == 0 || p[0] == 5) },
		symbols: "losing ⇔ a ∈ {0, 5}",
	}, {
		propose: proposeTwoPeriods, sizes: two,
		entry:   func(p []int64) int64 { return p[0]%2 + 2*(p[1]%3) },
		symbols: "g(a + 2, b) = g(a, b + 3) = g(a, b), from the rows [[0 2 4] [1 3 5]]",
	}, {
		propose: proposeFeatures, sizes: two,
		entry:   func(p []int64) int64 { return p[0] ^ p[1] },
		symbols: "g(a, b) = a xor b",
	}, {
		propose: proposeFeatures, sizes: one,
		entry:   func(p []int64) int64 { return int64(bits.OnesCount64(uint64(p[0])) % 2) },
		symbols: "g(a) = popcount(a) mod 2",
	}, {
		propose: proposeRecurrences, sizes: one, outcomes: true,
		entry: func(p []int64) int64 {
			return outcome(isTerm(p[0], func(a []int64) int64 { return a[len(a)-1] + a[len(a)-2] }, 1, 2))
		},
		symbols: "losing ⇔ a is one of 1, 2, 3, 5, 8, 13, 21, 34, 55, 89, 144, 233, 377, 610, …, " +
			"where in the end a(i) = a(i−1) + a(i−2)",
		rare: [][]int64{{679891637638612258}},
	}, {
		propose: proposeRecurrences, sizes: one, outcomes: true,
		entry: func(p []int64) int64 {
			return outcome(!isTerm(p[0], func(a []int64) int64 { return 3*a[len(a)-1]/2 + 1 }, 1))
		},
		symbols: "winning ⇔ a is one of 1, 2, 4, 7, 11, 17, 26, 40, 61, 92, 139, 209, 314, …, " +
			"where in the end a(i) = ⌊(3·a(i−1) + 2)/2⌋",
	}, {
		propose: proposeBeatty, sizes: two, outcomes: true,
		entry: func(p []int64) int64 {
			if slices.Max(p) == 1 {
				return 0
			}
			return wythoff(p)
		},
		symbols: "losing ⇔ {a, b} = {⌊φ·k⌋, ⌊φ·k⌋ + k} for some k ≥ 0; but losing at (a, b) = (0, 1), (1, 1), in either order",
		rare:    [][]int64{{rootOf(3e17, 5)/2 + 15e16, rootOf(3e17, 5)/2 + 45e16}},
	}, {
		propose: proposeCone, sizes: two, outcomes: true, edges: []law.Quadratic{{V: 1, D: 2, W: 1}},
		entry:   func(p []int64) int64 { return outcome(p[1] > rootOf(p[0], 2)) },
		symbols: "losing ⇔ a = 0 < b or √2 < b/a",
		rare:    [][]int64{{7e17, rootOf(7e17, 2)}, {7e17, rootOf(7e17, 2) + 1}},
	}, {
		propose: proposeDigits, sizes: one,
		entry:   atMostHalf,
		symbols: "g(2a) = a, g(2a + 1) = g(a), for arguments from 1 on; g starts 0",
		rare:    [][]int64{{1<<59 - 1}},
	}, {
		propose: proposeDigits, sizes: two,
		entry: func(p []int64) int64 { return p[0] &^ p[1] },
		symbols: "g(2a, 2b) = 2·g(a, b), g(2a + 1, 2b) = 2·g(a, b) + 1, g(2a, 2b + 1) = 2·g(a, b), " +
			"g(2a + 1, 2b + 1) = 2·g(a, b), for arguments from 2 on; g starts with the rows [[0 0] [1 0]]",
	}, {
		propose: proposeShiftedDigits, sizes: one,
		entry:   func(p []int64) int64 { return int64(bits.TrailingZeros64(uint64(p[0] + 1))) },
		symbols: "g(a) = h(u) for u = a + 1, where h(2u) = h(u) + 1, h(2u + 1) = 0, for arguments from 1 on; h starts ·",
		rare:    [][]int64{{1<<59 - 1}},
	}, {
		propose: proposeSaltuses, sizes: one,
		entry:   func(p []int64) int64 { return p[0] % 3 * (p[0] / 3) },
		symbols: "g(a) = c + s·⌊a/3⌋, where at a mod 3, c is [0, 0, 0] and s is [0, 1, 2]",
	}, {
		propose: proposeVectorPeriod, sizes: two,
		entry: func(p []int64) int64 {
			back := min(p[0], p[1]/2)
			return (p[0]-back)%3 + (p[1]-2*back)%2
		},
		symbols: "g(a + 1, b + 2) = g(a, b); for a < 1 it has period 2 in b from b = 0, with the rows [[0 1]]; " +
			"for b < 2 it has period 3 in a from a = 0, with the rows [[0 1] [1 2] [2 3]]",
	}, {
		propose: proposeDescent, sizes: one,
		entry: func(p []int64) int64 {
			n := p[0]
			for n%3 != 0 {
				n -= n/3 + 1
			}
			return n / 3
		},
		symbols: "g(a) = ⌊a/3⌋ if 3 divides a, else g(a − ⌊a/3⌋ − 1); g(0) = 0",
	}, {
		propose: proposeThresholds, sizes: one,
		entry:   func(p []int64) int64 { return (rootOf(1, 8*p[0]+1) - 1) / 2 % 3 },
		symbols: "g(a) = i mod 3, where i is the largest number with (i² + i)/2 ≤ a",
		rare:    [][]int64{{1e9 * (1e9 + 1) / 2}, {1e9*(1e9+1)/2 - 1}},
	}, {
		propose: proposeBands, sizes: one, outcomes: true,
		entry: isInABand,
		symbols: "losing ⇔ a has reached an even number of 2, 10, 19, 163, 325, 2917, 5833, 52489, 104977, 944785, " +
			"1889569, 17006113, 34012225, 306110017, …, where in the end a(i) = 18·a(i−2) − 17",
		rare: [][]int64{{18 * 18 * 18 * 18 * 18 * 18 * 18}, {18*18*18*18*18*18*18 + 1}},
	}, {
		propose: proposePairs, sizes: []int64{300, 300}, outcomes: true,
		entry:   func(p []int64) int64 { return entryOf(pairs, p) },
		symbols: "losing ⇔ {a, b} = {A(k), 2·A(k) + 2k} for some k ≥ 0, where A(k) is the least number in no earlier pair",
	}, {
		propose: proposeSums, sizes: []int64{40, 40, 40},
		entry:   func(p []int64) int64 { return p[0]%3 ^ p[1] ^ p[2]%3 },
		symbols: "g(a, b, c) = h1(a) xor h2(b) xor h1(c), where h1(n) = n mod 3; and h2(n) = n",
	}, {
		propose: proposeComposed, sizes: []int64{40, 40, 40},
		entry:   func(p []int64) int64 { return max((p[0]+p[1]+p[2])%5-2, 0) },
		symbols: "for u = a + b + c: g(a, b, c) = [0, 0, 0, 1, 2] at u mod 5",
	}, {
		propose: proposeByResidue, sizes: []int64{4096, 24}, parameters: 1,
		entry: func(p []int64) int64 { return []int64{atMostHalf(p), p[0] % 2}[p[1]%2] },
		symbols: "If b is even: g(2a) = a, g(2a + 1) = g(a), for arguments from 1 on; g starts 0. " +
			"If b is odd: g(a) = a mod 2.",
	}, {
		propose: proposeFormulas, sizes: []int64{24, 24, 24}, outcomes: true,
		entry:   func(p []int64) int64 { return outcome(p[0]^p[1]^p[2] == 0) },
		symbols: "losing ⇔ a xor b xor c = 0",
		rare:    [][]int64{{3 << 55, 5 << 55, 6 << 55}},
	}, {
		propose: proposeFormulas, sizes: []int64{900, 48}, parameters: 1,
		entry:   func(p []int64) int64 { return p[0] % (2*p[1] + 3) / 2 },
		symbols: "g(a, b) = ⌊(a mod (2b + 3))/2⌋",
	}}
}

// findBy is Find with one detector.
func findBy(t *testing.T, propose proposer, s *Sample) law.Law {
	t.Helper()
	proposals, err := propose(s.head(), newBudget(t.Context(), s.head()))
	if err != nil {
		t.Fatal(err)
	}
	found, err := firstObeyed(t.Context(), s, proposals)
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func find(t *testing.T, s *Sample) law.Law {
	t.Helper()
	found, err := Find(t.Context(), s)
	if err != nil {
		t.Fatal(err)
	}
	return found
}

func TestEachDetectorFindsALawThatHoldsFarBeyondItsSample(t *testing.T) {
	for _, h := range hits() {
		t.Run(h.symbols, func(t *testing.T) {
			t.Parallel()
			random := rand.New(rand.NewPCG(1, 1))
			s := h.sample()
			found := findBy(t, h.propose, s)
			if found == nil {
				t.Fatal("the detector found no law")
			}
			subject := law.Subject{Coordinates: []string{"a", "b", "c"}[:len(h.sizes)], Outcomes: h.outcomes}
			if got := found.Symbols(subject); got != h.symbols {
				t.Errorf("the detector found %s", got)
			}
			shortest := find(t, s)
			if shortest == nil || size(shortest, s) > max(size(found, s), unreadable) {
				t.Fatalf("all the detectors together found %v", shortest)
			}
			far := h.rare
			for range 100 {
				far = append(far, []int64{random.Int64N(1e18), random.Int64N(1e18), random.Int64N(1e18)}[:len(h.sizes)])
			}
			for _, l := range []law.Law{found, shortest} {
				for _, p := range far {
					if got, want := l.Func().Eval(p...), h.entry(p); got != want {
						t.Fatalf("%s gives %d at %v, want %d", l.Symbols(subject), got, p, want)
					}
				}
			}
		})
	}
}

func TestOneWrongEntryBeyondTheHeadRefutesEachLaw(t *testing.T) {
	for _, h := range hits() {
		t.Run(h.symbols, func(t *testing.T) {
			t.Parallel()
			s := h.sample()
			s.Entries[len(s.Entries)-1] ^= 1
			if found := find(t, s); found != nil {
				t.Errorf("changed at its last entry, it has the law %v", found)
			}
		})
	}
}

func TestNearMissesHaveNoLaw(t *testing.T) {
	wedge := tabulate(func(p []int64) int64 { return outcome(p[1] > 2*p[0]+1) }, true, 120, 120)
	wedge.Edges = []law.Quadratic{{U: 2, W: 1}}
	cubeRootPairs := func(p []int64) int64 {
		const cubeRootOfThree = 1.4422495703074083
		return outcome(slices.Min(p) == int64(float64(integer.Abs(p[0]-p[1]))*cubeRootOfThree))
	}
	isSquare := func(p []int64) int64 {
		root := rootOf(1, p[0])
		return outcome(root*root == p[0])
	}
	rootOfXor := func(p []int64) int64 { return rootOf(1, p[0]^p[1]) }
	growingColumns := func(p []int64) int64 { return p[0]%2 + p[1]*p[1] }
	endingBands := tabulate(isInABand, true, 4096)
	endingBands.Beyond = truth(func(p []int64) int64 { return isInABand([]int64{min(p[0], 1e5)}) })
	steep := tabulate(func(p []int64) int64 { return 10 * p[0] }, false, 4096)
	if found := findBy(t, proposePeriod, steep); found != nil {
		t.Errorf("a saltus that would overflow has the law %v", found)
	}
	for why, miss := range map[string]struct {
		propose proposer
		sample  *Sample
	}{
		"a function of xor with no period": {proposeFeatures, tabulate(rootOfXor, false, 99, 99)},
		"a recurrence that grows slowly":   {proposeRecurrences, tabulate(isSquare, true, 4096)},
		"a cone beside the origin":         {proposeCone, wedge},
		"a sum that carries":               {proposeSums, tabulate(func(p []int64) int64 { return p[0] + p[1] }, false, 99, 99)},
		"bands that end beyond the table":  {proposeBands, endingBands},
	} {
		if found := findBy(t, miss.propose, miss.sample); found != nil {
			t.Errorf("%s has the law %v", why, found)
		}
	}
	for why, s := range map[string]*Sample{
		"a period too long for the head": tabulate(func(p []int64) int64 { return p[0] * p[0] % 509 }, false, 4096),
		"a period in one direction only": tabulate(growingColumns, false, 99, 99),
		"pairs of a cubic slope":         tabulate(cubeRootPairs, true, 900, 900),
		"digits that would overflow":     tabulate(func(p []int64) int64 { return p[0] * p[0] }, false, 4096),
		"too few entries":                tabulate(func([]int64) int64 { return 0 }, false, 63),
		"no position in the game":        NewSample([]int64{4096}, false),
	} {
		if found := find(t, s); found != nil {
			t.Errorf("%s has the law %v", why, found)
		}
	}
}

func TestALawNeverOverflowsWithinItsReach(t *testing.T) {
	times := func(k int64) truth { return func(p []int64) int64 { return k * p[0] } }
	timesLength := func(p []int64) int64 { return p[0] * int64(bits.Len64(uint64(p[0]))) }
	sumTimes := func(k int64) truth { return func(p []int64) int64 { return k * (p[0] + p[1]) } }
	for name, test := range map[string]struct {
		entry truth
		sizes []int64
		fits  bool
	}{
		"100n":        {entry: times(100), sizes: []int64{4096}},
		"10n":         {entry: times(10), sizes: []int64{4096}},
		"8n":          {entry: times(8), sizes: []int64{4096}, fits: true},
		"n·bitlen(n)": {entry: timesLength, sizes: []int64{4096}},
		"5(a + b)":    {entry: sumTimes(5), sizes: []int64{200, 200}},
		"4(a + b)":    {entry: sumTimes(4), sizes: []int64{200, 200}, fits: true},
	} {
		found := find(t, tabulate(test.entry, false, test.sizes...))
		if (found != nil) != test.fits {
			t.Errorf("%s has the law %v", name, found)
		}
	}
}

// Some tables are noise, and some are periodic or sparse but for one late entry.
func TestNoLawInNoiseOrAfterALateBreak(t *testing.T) {
	for i := range *noisyTables {
		t.Run(fmt.Sprint(i), func(t *testing.T) {
			t.Parallel()
			random := rand.New(rand.NewPCG(3, uint64(i)))
			sizes := [][]int64{{64 << random.IntN(6)}, {60, 60}, {12, 12, 12}}[i%3]
			s := NewSample(sizes, i%2 == 0)
			values := int64(5)
			if s.Outcomes {
				values = 2
			}
			period := 1 + random.IntN(6)
			for j := range s.Entries {
				s.Entries[j] = random.Int64N(values)
				switch {
				case i%5 < 2 && j >= period:
					s.Entries[j] = s.Entries[j-period]
				case i%5 == 2 && random.IntN(20) > 0:
					s.Entries[j] = 1
				}
			}
			s.Entries[len(s.Entries)-1-random.IntN(len(s.Entries)/2)] ^= 1
			if found := find(t, s); found != nil {
				t.Errorf("it has the false law %v", found)
			}
		})
	}
}

func TestEachDetectorStopsWithItsBudgetAndNeedsLittleOfIt(t *testing.T) {
	for _, h := range hits() {
		head := h.sample().head()
		proposals, err := h.propose(head, &budget{ctx: t.Context()})
		if err != nil || len(proposals) > 0 {
			t.Errorf("%s: with no steps, got %v, %v", h.symbols, proposals, err)
		}
		b := newBudget(t.Context(), head)
		whole := b.left
		if _, err := h.propose(head, b); err != nil || b.left < whole*9/10 {
			t.Errorf("%s: %d of %d steps are left, %v", h.symbols, b.left, whole, err)
		}
	}
}

func TestFindEndsWithItsContext(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	s := tabulate(atMostHalf, false, 4096)
	if found, err := Find(ctx, s); found != nil || !errors.Is(err, context.Canceled) {
		t.Errorf("got %v, %v", found, err)
	}
	if newBudget(ctx, s).spend(stepsBetweenChecks) {
		t.Error("the budget outlasts its context")
	}
}

func TestASampleOfThreeCoordinates(t *testing.T) {
	s := tabulate(func(p []int64) int64 { return 100*p[0] + 10*p[1] + p[2] }, false, 4, 5, 6)
	want := []int64{0, 1, 2, 10, 11, 12, 100, 101, 102, 110, 111, 112}
	if got := s.head().Entries; !slices.Equal(got, want) {
		t.Errorf("the head is %v, want %v", got, want)
	}
	if found := find(t, s); found != nil {
		t.Errorf("so small a sample has the law %v", found)
	}
}
