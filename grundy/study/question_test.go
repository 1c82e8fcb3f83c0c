package study

import (
	"cmp"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/rules"
)

var randomRules = flag.Int("rules", 12, "of how many random rules the laws are tested beyond their tables")

const testEffort = 60_000_000

func investigate(t *testing.T, g *grundy.Game, box grundy.Box, q Question) *Analysis {
	t.Helper()
	a, err := Investigate(t.Context(), g, box, q, grundy.Options{Effort: testEffort})
	if err != nil {
		t.Fatal(err)
	}
	return a
}

// The catalog's claims are the published laws, and the analysis does not read them.
func TestLawsOfAnyLengthAgreeWithThePublishedOnes(t *testing.T) {
	for game, want := range map[string]string{
		"moores-nim":      "losing ⇔ in each binary column of the heaps, the number of ones is a multiple of 3",
		"staircase-nim":   "g(heaps) = the xor of the 1st, 3rd, … of the heaps",
		"georgia-and-bob": "from the end of (x − 1 for x in the gaps between 0 and the heaps in ascending order)",
		"new-stone-game":  "pair off in equal sizes",
	} {
		t.Run(game, func(t *testing.T) {
			t.Parallel()
			g := mustLoad(t, game)
			a, err := Analyze(t.Context(), g, g.DefaultBox(100), grundy.Options{Effort: 4 * testEffort})
			if err != nil || !a.AnyLength || a.Losing == nil || a.Losing.Basis != grundy.Observed {
				t.Fatalf("got %+v (%v)", a, err)
			}
			if got := a.Findings[0].Formula; !strings.Contains(got, want) {
				t.Errorf("found %s", got)
			}
			random := rand.New(rand.NewPCG(1, 1))
			losses := 0
			for range 3000 {
				p := make(grundy.Position, 9+random.IntN(4))
				for i := range p {
					p[i] = random.Int64N(4)
					if game == "georgia-and-bob" && i > 0 {
						p[i] += p[i-1]
					}
					p[i]++
				}
				if g.Unordered {
					slices.Sort(p)
				}
				loses := entry(t, g.Claim, p) == 0
				if loses != (entry(t, a.Claim(), p) == 0) {
					t.Fatalf("at %v it is wrong", p)
				}
				if loses {
					losses++
				}
			}
			if losses == 0 {
				t.Error("no loss was tried")
			}
		})
	}
}

func varying(t *testing.T, text string, names ...string) Question {
	t.Helper()
	rule, err := rules.Load(text)
	if err != nil {
		t.Fatal(err)
	}
	member := func(values []int64) (*grundy.Game, error) {
		params := map[string]string{}
		for i, name := range names {
			params[name] = fmt.Sprint(values[i])
		}
		g, err := rule.Game(rules.Settings{Params: params})
		if err != nil {
			return nil, err
		}
		return g.Game, nil
	}
	return Question{Vary: names, Member: member}
}

// checkClaim compares a claim with the reference engine.
func checkClaim(t *testing.T, g *grundy.Game, claim grundy.Claim, box grundy.Box, name string) {
	t.Helper()
	table, err := grundy.Tabulate(t.Context(), g, box, grundy.Values, grundy.Options{Reference: true})
	if err != nil {
		t.Fatal(err)
	}
	err = table.Each(func(p grundy.Position, value int64) bool {
		if claim.Grundy == nil {
			value = min(value, 1)
		}
		if got := entry(t, claim, g.Position(p...)); got != value {
			t.Errorf("%s gives %d at %v, want %d", name, got, p, value)
		}
		return !t.Failed()
	})
	if err != nil {
		t.Fatal(err)
	}
}

func TestALawInParametersHoldsForLargerOnes(t *testing.T) {
	for _, test := range []struct {
		rule   string
		names  []string
		larger [][]int64
	}{
		{rule: "param m = 3; take 1..m", names: []string{"m"}, larger: [][]int64{{200}}},
		{rule: "param k = 3; take 1, 2, k", names: []string{"k"}, larger: [][]int64{{300}, {301}, {302}}},
		{rule: "param k = 3; take 1..n/k", names: []string{"k"}, larger: [][]int64{{77}}},
		{rule: "param l = 2, r = 3; take l..r", names: []string{"l", "r"}, larger: [][]int64{{31, 190}}},
	} {
		t.Run(test.rule, func(t *testing.T) {
			t.Parallel()
			g, q := mustLoad(t, test.rule), varying(t, test.rule, test.names...)
			a := investigate(t, g, g.Box(599), q)
			if a.Grundy == nil || a.Grundy.Basis != grundy.Observed || a.Claim().Grundy != nil {
				t.Fatalf("found %+v", a.Findings[0])
			}
			for _, values := range test.larger {
				member, err := q.Member(values)
				if err != nil {
					t.Fatal(err)
				}
				claim, err := a.ClaimFor(t.Context(), member, values, grundy.Options{})
				if err != nil || claim.Grundy == nil {
					t.Fatalf("%v has no claim (%v)", values, err)
				}
				checkClaim(t, member, claim, member.Box(3000), a.Grundy.Formula)
			}
		})
	}
}

func TestALawInAParameterIsNoClaimAboutAGameThatBreaksIt(t *testing.T) {
	const rule = "param m = 3; take 1..m; take m + 1 if m == 70"
	g, q := mustLoad(t, rule), varying(t, rule, "m")
	a := investigate(t, g, g.Box(599), q)
	member, err := q.Member([]int64{70})
	if err != nil || a.Grundy == nil {
		t.Fatal(a.Findings[0], err)
	}
	claim, err := a.ClaimFor(t.Context(), member, []int64{70}, grundy.Options{})
	if err != nil || claim.Grundy != nil || claim.Losing != nil {
		t.Errorf("it has a claim (%v)", err)
	}
}

func TestTheLawOfOneValueHoldsBeyondItsTable(t *testing.T) {
	for game, kind := range map[string]string{
		"kayles":                                 "period",
		"at-most-half":                           "recurrence",
		"position a, b; take (1.., 0), (0, 1..)": "digits",
	} {
		const value = 2
		g := mustLoad(t, game)
		to := int64(4000)
		if g.Heaps() == 2 {
			to = 90
		}
		a := investigate(t, g, g.Box(to), Question{Value: value})
		if a.HasValue == nil || a.HasValue.Kind != kind || a.Losing != nil || a.Grundy != nil {
			t.Fatalf("%s: found %+v", game, a.Findings[0])
		}
		table, err := grundy.Tabulate(t.Context(), g, g.Box(3*to), grundy.Values, grundy.Options{})
		if err != nil {
			t.Fatal(err)
		}
		differs := reading{free: table.Box.Free()}.apply(a.HasValue.Law)
		err = table.Each(func(p grundy.Position, own int64) bool {
			if got, err := differs(p); err != nil || (got == 0) != (own == value) {
				t.Errorf("%s: %s is wrong at %v (%v)", game, a.HasValue.Formula, p, err)
			}
			return !t.Failed()
		})
		if err != nil {
			t.Fatal(err)
		}
	}
}

func TestASumIsSeenEvenIfItsPartsHaveNoLaw(t *testing.T) {
	for game, isSum := range map[string]bool{
		"position a, b; take (squares, 0), (0, primes)":         true,
		"position a, b; take (squares, 0), (0, primes), (1, 1)": false,
	} {
		findings := analyze(t, game, 40).Findings
		if slices.ContainsFunc(findings, func(f Finding) bool { return f.Kind == "sum" }) != isSum {
			t.Errorf("%s: found %+v", game, findings[0])
		}
	}
}

// randomRule has one to three heaps, a side for its table, and constants that the table meets.
func randomRule(random *rand.Rand) (text string, side int64) {
	pick := func(choices ...string) string { return choices[random.IntN(len(choices))] }
	small := func() int { return 1 + random.IntN(4) }
	heaps := 1 + random.IntN(3)
	text = []string{"position n", "position n, b", "position n, b, c"}[heaps-1]
	for range 2 + random.IntN(2) {
		if heaps == 1 {
			text += fmt.Sprintf(pick("; take %d, 7", "; take 1..n/(1 + %d)", "; move n/(1 + %d) if n > 0",
				"; take %d + n %% 3", "; take %d*k*k for k in 1..", "; take %d + popcount(n)",
				"; take powers(1 + %d)", "; take %d if n in primes"), small())
			continue
		}
		amounts := make([]string, heaps)
		for i := range amounts {
			amounts[i] = pick("0", "0", "k", "k", "1", "2", "2*k")
		}
		amounts[random.IntN(heaps)] = "k"
		text += fmt.Sprintf("; take (%s) for k in 1..%s", strings.Join(amounts, ", "), pick("", "", "1", "3"))
	}
	return text + pick("", "", "; misere", fmt.Sprintf("; stop if n == %d", small())), []int64{4000, 89, 23}[heaps-1]
}

// The reference engine proves no law, so the detectors stand alone.
func TestObservedLawsOfRandomRulesHoldBeyondTheTable(t *testing.T) {
	for i := range *randomRules {
		text, side := randomRule(rand.New(rand.NewPCG(7, uint64(i))))
		t.Run(text, func(t *testing.T) {
			t.Parallel()
			g := mustLoad(t, text)
			a, err := Analyze(t.Context(), g, g.Box(side), grundy.Options{Reference: true})
			if err != nil {
				t.Fatal(err)
			}
			found := cmp.Or(a.Grundy, a.Losing)
			if found == nil {
				return
			}
			t.Log("it has a law")
			checkClaim(t, g, a.Claim(), g.Box(side*[]int64{4, 2, 2}[g.Heaps()-1]), found.Formula)
		})
	}
}
