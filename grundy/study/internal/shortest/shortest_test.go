package shortest

import (
	"math/bits"
	"math/rand/v2"
	"testing"

	"github.com/sprague/sprague/grundy/formula"
	"github.com/sprague/sprague/grundy/internal/law"
)

const side = 24

// ofPairs asks for a function of two numbers below side.
func ofPairs(entry func(a, b int64) int64, outcomes bool) Problem {
	p := Problem{Outcomes: outcomes, Quick: true, Early: []int64{4, 4}, Spend: func(int) bool { return true }}
	for c := range int64(2) {
		p.Leaves = append(p.Leaves, Leaf{Expr: &formula.Expr{Op: "argument", Value: c}, Cost: 1})
	}
	for i := range int64(side * side) {
		p.Points = append(p.Points, Point{Args: []int64{i / side, i % side}, Entry: entry(i/side, i%side)})
	}
	return p
}

// find also checks that each formula gives every point, as package formula evaluates it.
func find(t *testing.T, p Problem) []law.Formula {
	t.Helper()
	found, err := Find(p)
	if err != nil {
		t.Fatal(err)
	}
	for _, f := range found {
		program, err := f.Func().Compile()
		if err != nil {
			t.Fatal(err)
		}
		for _, point := range p.Points {
			if got, err := program.Eval(point.Args...); got != point.Entry || err != nil {
				t.Fatalf("%s gives %d at %v, want %d (%v)", symbols(f, p), got, point.Args, point.Entry, err)
			}
		}
	}
	return found
}

func symbols(f law.Formula, p Problem) string {
	return f.Symbols(law.Subject{Coordinates: []string{"a", "b"}, Outcomes: p.Outcomes})
}

func choose(holds bool, yes, no int64) int64 {
	if holds {
		return yes
	}
	return no
}

func TestTheShortestFormulaComesLast(t *testing.T) {
	values := func(entry func(a, b int64) int64) Problem { return ofPairs(entry, false) }
	losses := func(loses func(a, b int64) bool) Problem {
		return ofPairs(func(a, b int64) int64 { return choose(loses(a, b), 0, 1) }, true)
	}
	for want, p := range map[string]Problem{
		"g(a, b) = a":                               values(func(a, _ int64) int64 { return a }),
		"g(a, b) = a mod (b + 1)":                   values(func(a, b int64) int64 { return a % (b + 1) }),
		"g(a, b) = popcount(a) xor b":               values(func(a, b int64) int64 { return int64(bits.OnesCount64(uint64(a))) ^ b }),
		"g(a, b) = a + b if a < b, else 3":          values(func(a, b int64) int64 { return choose(a < b, a+b, 3) }),
		"g(a, b) = a + b; but 9 at (a, b) = (1, 2)": values(func(a, b int64) int64 { return choose(a == 1 && b == 2, 9, a+b) }),
		"losing ⇔ b ≤ a":                            losses(func(a, b int64) bool { return a >= b }),
		"losing ⇔ a and b are even":                 losses(func(a, b int64) bool { return a%2 == 0 && b%2 == 0 }),
		"winning ⇔ a ≠ b and a ≠ 0":                 losses(func(a, b int64) bool { return a == b || a == 0 }),
	} {
		found := find(t, p)
		if len(found) == 0 {
			t.Errorf("%s was not found", want)
		} else if got := symbols(found[len(found)-1], p); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

// randomTerm has so many operators, and takes any two numbers.
func randomTerm(random *rand.Rand, operators int) *formula.Expr {
	if operators == 0 {
		return &formula.Expr{Op: "argument", Value: random.Int64N(2)}
	}
	if random.IntN(3) == 0 {
		return apply([]string{"%", "/", "+"}[random.IntN(3)], randomTerm(random, operators-1), number(2+random.Int64N(2)))
	}
	op := []string{"+", "xor", "min", "max", "&"}[random.IntN(5)]
	return apply(op, randomTerm(random, operators-1), randomTerm(random, 0))
}

func TestARandomTermIsFoundAgainAndHoldsFarOut(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 40 {
		truth := law.Formula{Cases: formula.Func{{Then: randomTerm(random, 1+random.IntN(3))}}}
		p := ofPairs(func(a, b int64) int64 { return truth.Cases.Eval(a, b) }, false)
		found := find(t, p)
		if len(found) == 0 {
			t.Fatalf("%s was not found", symbols(truth, p))
		}
		shortest := found[len(found)-1]
		for range 20 {
			far := []int64{random.Int64N(formula.Reach), random.Int64N(formula.Reach)}
			if shortest.Func().Eval(far...) != truth.Cases.Eval(far...) {
				t.Fatalf("%s differs from %s at %v", symbols(shortest, p), symbols(truth, p), far)
			}
		}
	}
}

func TestNoiseALateExceptionAndAnOverflowHaveNoFormula(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for why, p := range map[string]Problem{
		"random values":   ofPairs(func(_, _ int64) int64 { return random.Int64N(3) }, false),
		"random outcomes": ofPairs(func(_, _ int64) int64 { return random.Int64N(2) }, true),
		"late exceptions": ofPairs(func(a, b int64) int64 { return a + b + choose(random.IntN(20) == 0, 1, 0) }, false),
		"beyond 64 bits":  ofPairs(func(a, b int64) int64 { return a * b }, false),
	} {
		if found := find(t, p); len(found) > 0 {
			t.Errorf("%s: found %s", why, symbols(found[0], p))
		}
	}
}

func TestTheSearchEndsWithItsSteps(t *testing.T) {
	const allowed = 100_000
	p := ofPairs(func(a, b int64) int64 { return (a*a*a + b*b) % 7 }, false)
	p.Quick = false
	spent := 0
	p.Spend = func(steps int) bool {
		spent += steps
		return spent <= allowed
	}
	if found := find(t, p); len(found) > 0 || spent > 2*allowed {
		t.Errorf("found %v in %d steps", found, spent)
	}
}
