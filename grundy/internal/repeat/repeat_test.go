package repeat

import (
	"math/rand/v2"
	"slices"
	"testing"
)

// randomSequence repeats after a random head. Half have one term spoiled: a near miss.
func randomSequence(random *rand.Rand, saltus int64) []int64 {
	g := make([]int64, 1+random.IntN(300))
	period := 1 + random.IntN(50)
	head := period + random.IntN(80)
	for i := range g {
		g[i] = random.Int64N(3)
		if i >= head {
			g[i] = g[i-period] + saltus
		}
	}
	if random.IntN(2) == 0 {
		g[random.IntN(len(g))]++
	}
	return g
}

// plainStart is the first index from which g[i+shift] = g[i] + saltus holds to the end.
func plainStart(g []int64, shift int, saltus int64) int {
	start := 0
	for i := range len(g) - shift {
		if g[i+shift] != g[i]+saltus {
			start = i + 1
		}
	}
	return start
}

func plainShift(g []int64, window int) int {
	n := len(g)
	for shift := 1; shift+window <= n; shift++ {
		if slices.Equal(g[n-window:], g[n-window-shift:n-shift]) {
			return shift
		}
	}
	return 0
}

func TestFindGivesTheLeastShift(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 3000 {
		g := randomSequence(random, 0)
		window := 1 + random.IntN(len(g))
		want := plainShift(g, window)
		shift, start, ok := Find(g, window)
		if ok != (want > 0) || ok && shift != want || shift > 0 && start != plainStart(g, shift, 0) {
			t.Fatalf("%v with window %d: got shift %d from %d, %v; want shift %d", g, window, shift, start, ok, want)
		}
	}
}

// Copies of the end are planted at random, some with a term spoiled, so that the
// sieve must let through shifts at every place in a stride.
func TestSieveKeepsEveryRecurrence(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	for range 2000 {
		w := leastSieved + random.IntN(leastSieved)
		g := make([]int64, 3*w+random.IntN(5*w))
		for i := range g {
			g[i] = random.Int64N(3)
		}
		for range random.IntN(3) {
			at := random.IntN(len(g)-2*w) * random.IntN(2)
			copy(g[at:], g[len(g)-w:])
			g[at+random.IntN(w)] += random.Int64N(2)
		}
		want := plainShift(g, w)
		if got := recurrence(g, w, 1, len(g)-w); got != want {
			t.Fatalf("%d terms with window %d: got shift %d, want %d", len(g), w, got, want)
		}
		shift, start, ok := Find(g, w)
		if ok != (want > 0) || ok && (shift != want || start != plainStart(g, shift, 0)) {
			t.Fatalf("%d terms with window %d: got shift %d from %d, %v; want %d", len(g), w, shift, start, ok, want)
		}
	}
}

func plainObserve(g []int64) (Arithmetic, bool) {
	n := len(g)
	for period := 1; n >= 32 && period < n; period++ {
		saltus := g[n-1] - g[n-1-period]
		start := plainStart(g, period, saltus)
		if start <= n/4 && 4*period <= n-start && saltus >= 0 {
			return Arithmetic{Period: period, Start: start, Saltus: saltus}, true
		}
	}
	return Arithmetic{}, false
}

func TestObserveNeedsAmpleEvidence(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	observed := 0
	for range 2000 {
		g := randomSequence(random, random.Int64N(4)-1)
		want, wantOK := plainObserve(g)
		got, ok := Observe(g)
		if ok != wantOK || ok && got != want {
			t.Fatalf("%v: got %+v, %v; want %+v, %v", g, got, ok, want, wantOK)
		}
		if ok {
			observed++
		}
	}
	if observed < 100 {
		t.Errorf("only %d of the sequences have a period", observed)
	}
}

func TestObserveInBytesWhoseDifferencesWrap(t *testing.T) {
	got, ok := Observe(slices.Repeat([]uint8{250, 3, 128}, 20))
	if !ok || got != (Arithmetic{Period: 3}) {
		t.Errorf("got %+v, %v", got, ok)
	}
}
