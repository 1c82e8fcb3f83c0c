package rules_test

import (
	"flag"
	"math/rand/v2"
	"path/filepath"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/rules"
	"github.com/sprague/sprague/rules/internal/ruletest"
)

var variantRounds = flag.Int("variants", 30, "how many variants of each family are compared with the reference")

// eachVariant visits seeded random variants of each family, under both plays. It demands
// that visit is true of a share of them.
func eachVariant(t *testing.T, families []ruletest.Family, visit func(t *testing.T, v variant) bool) {
	for i, family := range families {
		t.Run(strings.Join(family.Lines, "; "), func(t *testing.T) {
			t.Parallel()
			random := rand.New(rand.NewPCG(uint64(i), 13))
			counted := 0
			for range *variantRounds {
				text := family.Variant(random)
				settings := rules.Settings{Misere: random.IntN(3) == 0 && !regexp.MustCompile("split|octal").MatchString(text)}
				rule := must(rules.Load(text))(t)
				v := variant{text: text, to: family.To, random: random, fast: must(rule.Game(settings))(t)}
				settings.Reference = true
				v.plain = must(rule.Game(settings))(t)
				t.Run("", func(t *testing.T) {
					t.Logf("misère %t\n%s", settings.Misere, text)
					if visit(t, v) {
						counted++
					}
				})
			}
			if counted < *variantRounds/10 {
				t.Errorf("only %d of %d variants count", counted, *variantRounds)
			}
		})
	}
}

type variant struct {
	text        string
	to          int64
	random      *rand.Rand
	fast, plain *rules.Game
}

// reference is nil if the rule has a fault or a cycle.
func (v variant) reference(t *testing.T, to int64) *grundy.Table {
	want, _ := grundy.Tabulate(t.Context(), v.plain.Game, v.plain.Box(to), grundy.Values, grundy.Options{Reference: true})
	return want
}

// hasKernel is false of a table that the search has made.
func hasKernel(table *grundy.Table) bool { return !strings.Contains(table.Method, "search") }

func TestVariantsHaveAKernelThatAgreesWithTheReference(t *testing.T) {
	eachVariant(t, ruletest.Families(), func(t *testing.T, v variant) bool {
		want := v.reference(t, v.to)
		got, err := grundy.Tabulate(t.Context(), v.fast.Game, v.fast.Box(v.to), grundy.Values, grundy.Options{})
		if want == nil {
			if err == nil {
				t.Fatalf("%s has a table that the reference refuses", got.Method)
			}
			return false
		}
		sameTables(t, must(got, err)(t), want)
		outcomes := must(grundy.Tabulate(t.Context(), v.fast.Game, v.fast.Box(v.to), grundy.Outcomes, grundy.Options{}))(t)
		sameTables(t, outcomes, want)
		return hasKernel(got)
	})
}

func TestVariantsAreCountedAsTheReferenceDoes(t *testing.T) {
	eachVariant(t, ruletest.Families(), func(t *testing.T, v variant) bool {
		box := v.fast.Box(v.to / 2)
		box[0].Min = min(box[0].Max, 3)
		if strings.Contains(v.text, "state") {
			box = append(box, grundy.Range{Name: "s", Max: 2})
		}
		sums := grundy.Sums{Parts: 1}
		want, err := grundy.Count(t.Context(), v.plain.Game, box, sums, grundy.Options{Reference: true})
		if err != nil {
			return false
		}
		got := must(grundy.Count(t.Context(), v.fast.Game, box, sums, grundy.Options{}))(t)
		if got.Positions.Cmp(want.Positions) != 0 || got.Losing.Cmp(want.Losing) != 0 {
			t.Fatalf("got %v, want %v", got, want)
		}
		return true
	})
}

// One solver answers several positions, so that its tables grow, and gain states.
func TestVariantsAreSolvedAsTheReferenceDoes(t *testing.T) {
	eachVariant(t, ruletest.Families(), func(t *testing.T, v variant) bool {
		fast := grundy.NewSolver(grundy.Options{})
		plain := grundy.NewSolver(grundy.Options{Reference: true})
		question := grundy.Question{MaxMoves: 5}
		solved := false
		for range 4 {
			p := v.position()
			want, err := plain.Solve(t.Context(), []grundy.Part{{Game: v.plain.Game, Position: p}}, question)
			if err != nil {
				continue
			}
			got := must(fast.Solve(t.Context(), []grundy.Part{{Game: v.fast.Game, Position: p}}, question))(t)
			if got.Grundy != want.Grundy || !reflect.DeepEqual(got.Moves, want.Moves) {
				t.Fatalf("at %v got %+v and %v, want %+v and %v", p, got.Parts, got.Moves, want.Parts, want.Moves)
			}
			solved = true
		}
		return solved
	})
}

func (v variant) position() grundy.Position {
	p := make(grundy.Position, len(v.fast.Coordinates))
	for c, coordinate := range v.fast.Coordinates {
		p[c] = v.random.Int64N(2)
		if coordinate.Role == grundy.Heap {
			p[c] = v.random.Int64N(min(v.to, 400))
		}
	}
	return p
}

func TestVariantsGoOnFromACheckpoint(t *testing.T) {
	eachVariant(t, ruletest.Families(), func(t *testing.T, v variant) bool {
		to := v.to/2 + 1
		want := v.reference(t, to)
		if want == nil || v.random.IntN(2) == 0 { // a file is synced for each table
			return want != nil
		}
		opt := grundy.Options{Checkpoint: filepath.Join(t.TempDir(), "run")}
		content := []grundy.Content{grundy.Values, grundy.Outcomes}[v.random.IntN(2)]
		must(grundy.Tabulate(t.Context(), v.fast.Game, v.fast.Box(to/2), content, opt))(t)
		sameTables(t, must(grundy.Tabulate(t.Context(), v.fast.Game, v.fast.Box(to), content, opt))(t), want)
		return true
	})
}

// A period that is called proved must hold far beyond the heaps that proved it. Guards that
// neither repeat nor end are the near misses.
func TestProvedPeriodsOfVariantsHold(t *testing.T) {
	const to = 1200
	families := []ruletest.Family{
		{Heaps: []string{"a"}, Lines: []string{"take {«1-3», «4-9»}?", "take «1-9»«¦..«10-20»»?"}},
		{Heaps: []string{"a"}, Lines: []string{"move max(0, a - s) for s in {«1-3», «4-9»} if a > 0?", "take «1-9»?"}},
		{Heaps: []string{"a"}, Lines: []string{"take 1 + a % «2-5»?", "«move «0-3» if a > 3¦take 2 if a < «100-900»»?"}},
		{Heaps: []string{"a"}, Lines: []string{"first take 1..«1-5»", "take 1..«2-5» except last"}},
		{Heaps: []string{"a"}, Lines: []string{"take «1-4»..«a % 7¦min(a, 9)¦(a < «100-900» ? a / 2 : 5)»?"}},
		{Heaps: []string{"a"}, Lines: []string{"octal 0.«7¦5¦31¦53¦71¦32»", "take «1-3»?"}},
	}
	eachVariant(t, families, func(t *testing.T, v variant) bool {
		content := []grundy.Content{grundy.Values, grundy.Outcomes}[v.random.IntN(2)]
		period, err := grundy.FindPeriod(t.Context(), v.fast.Game, v.fast.Box(to), content, grundy.Options{})
		if err != nil || period.Basis != grundy.Proved {
			return false
		}
		want := v.reference(t, to)
		entry := func(heap int64) int64 {
			value := must(want.At(grundy.Position{heap}))(t)
			if content == grundy.Outcomes {
				return min(value, 1)
			}
			return value
		}
		for heap := period.Preperiod; heap+period.Length <= to; heap++ {
			if entry(heap)+period.Saltus != entry(heap+period.Length) && content == grundy.Values ||
				entry(heap) != entry(heap+period.Length) && content == grundy.Outcomes {
				t.Fatalf("%+v fails at %d", period, heap)
			}
		}
		if before := period.Preperiod - 1; before >= 0 && period.Saltus == 0 && entry(before) == entry(before+period.Length) {
			t.Fatalf("%+v starts sooner", period)
		}
		return true
	})
}

func TestAParameterGivesTheGameOfTheOtherCoordinates(t *testing.T) {
	for _, c := range []struct {
		text string
		p    grundy.Position
		want int64
	}{
		{text: "position n, m; take (k, 0) for k in 1..m", p: grundy.Position{1e18, 6}, want: 1},
		{text: "position m, n; take (0, 1), (0, m)", p: grundy.Position{2, 1e18 + 1}, want: 2},
		{text: "state m = 4; take 1..m", p: grundy.Position{1e18 + 3, 9}, want: 3},
	} {
		g := must(must(rules.Load(c.text))(t).Game(rules.Settings{}))(t)
		part := grundy.Part{Game: g.Game, Position: c.p}
		got := must(grundy.NewSolver(grundy.Options{}).Solve(t.Context(), []grundy.Part{part}, grundy.Question{}))(t)
		if got.Grundy != c.want || got.Basis != grundy.Proved {
			t.Errorf("%s: got %+v, want %d", c.text, got.Value, c.want)
		}
	}
}

func TestSlicesAgreeWithTheReference(t *testing.T) {
	for _, text := range []string{
		"position m, n; take (0, k) for k in 1..m; stop if n == m",
		"position n, m; take (k * m, 0) for k in 1..3 if m > 0; take (1, 0) if n % 3 != m; require n != 4 * m",
		"position n, m; move (n - k, m) for k in {1, m + 1, 2 * m + 3}",
	} {
		rule := must(rules.Load(text))(t)
		fast := must(rule.Game(rules.Settings{}))(t)
		plain := must(rule.Game(rules.Settings{Reference: true}))(t)
		box := fast.Box(5000)
		box[slices.IndexFunc(box, func(r grundy.Range) bool { return r.Name == "m" })].Max = 5
		want := must(grundy.Tabulate(t.Context(), plain.Game, box, grundy.Values, grundy.Options{Reference: true}))(t)
		got := must(grundy.Tabulate(t.Context(), fast.Game, box, grundy.Values, grundy.Options{}))(t)
		sameTables(t, got, want)
		if !hasKernel(got) {
			t.Errorf("%s is computed by %s", text, got.Method)
		}
	}
}

func TestTheMethodNamesTheLineThatNoKernelFits(t *testing.T) {
	g := must(must(rules.Load("take 1\ntake divisors(n) except n\nstop if n == 4"))(t).Game(rules.Settings{}))(t)
	table := must(grundy.Tabulate(t.Context(), g.Game, g.Box(30), grundy.Values, grundy.Options{}))(t)
	if !strings.Contains(table.Method, "no kernel fits: rule:2:") {
		t.Errorf("the method is %q", table.Method)
	}
}
