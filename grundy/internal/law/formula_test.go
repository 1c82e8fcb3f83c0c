package law

import (
	"math/rand/v2"
	"testing"

	"github.com/sprague/sprague/grundy/formula"
)

func withIndex(op string, index int64, list *formula.Expr) *formula.Expr {
	return &formula.Expr{Op: op, Args: []*formula.Expr{list}, Value: index}
}

func TestExpressionsAreWrittenAsInATextbook(t *testing.T) {
	a, b, heaps := argument(0), argument(1), apply("list")
	gaps := withIndex("alternate", 0, apply("reversed", apply("gaps", apply("sorted", heaps))))
	for want, e := range map[string]*formula.Expr{
		"a − (b − 1)":                             apply("-", a, plus(b, -1)),
		"(a mod 2) + b":                           apply("+", remainder(a, 2), b),
		"⌊(a mod (b + 1))/2⌋":                     quotient(apply("%", a, plus(b, 1)), 2),
		"3·(a + b)":                               apply("*", apply("+", a, b), number(3)),
		"a xor b xor (a + 1)":                     fold("xor", []*formula.Expr{a, b, plus(a, 1)}),
		"⌊√(2a)⌋ ⊗ |a − b|":                       apply("nimmul", apply("isqrt", times(2, a)), apply("abs", apply("-", a, b))),
		"the least prime factor of (a + 1)":       apply("leastfactor", plus(a, 1)),
		"the sum of (x − 1 for x in the heaps)":   apply("sum", apply("each", heaps, plus(apply("member"), -1))),
		"how many of the heaps equal their least": apply("count", heaps, apply("least", heaps)),
		"the xor of the 1st, 3rd, … from the end of the gaps between 0 and the heaps in ascending order": apply("nimsum", gaps),
	} {
		if got := (writer{Subject: Subject{Coordinates: []string{"a", "b"}}}).text(e); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestConditionsUseTheWordsThatPeopleDo(t *testing.T) {
	a, b, zero := argument(0), argument(1), number(0)
	for want, e := range map[string]*formula.Expr{
		"a and b are even":                  apply("==", remainder(apply("|", a, b), 2), zero),
		"a + b is odd":                      apply("!=", remainder(apply("+", a, b), 2), zero),
		"b + 1 divides a":                   apply("==", apply("%", a, plus(b, 1)), zero),
		"a ≥ 2 and a < b":                   apply("and", apply("<=", number(2), a), apply("<", a, b)),
		"the heaps pair off in equal sizes": apply("==", apply("unpaired", apply("list")), zero),
	} {
		if got := (writer{Subject: Subject{Coordinates: []string{"a", "b"}}}).condition(e); got != want {
			t.Errorf("got %s, want %s", got, want)
		}
	}
}

func TestASpelledOutListHasTheValueOfTheList(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	heaps := apply("list")
	lists := []*formula.Expr{
		heaps, apply("sorted", heaps), apply("gaps", apply("sorted", heaps)),
		withIndex("alternate", 1, apply("reversed", heaps)),
		apply("each", heaps, apply("+", apply("member"), apply("place"))),
	}
	compared := 0
	for _, list := range lists {
		numbers := []*formula.Expr{withIndex("item", 1, list), apply("columns", list, number(3)), apply("count", list, number(1))}
		for _, op := range []string{"size", "sum", "nimsum", "least", "largest", "unpaired"} {
			numbers = append(numbers, apply(op, list))
		}
		for _, e := range numbers {
			count := 3 + random.IntN(3)
			spelled := SpelledOut(e, count)
			if spelled == nil {
				continue
			}
			compared++
			program, err := formula.Func{{Then: e}}.Compile()
			if err != nil {
				t.Fatal(err)
			}
			for range 50 {
				position := make([]int64, count)
				for i := range position {
					position[i] = random.Int64N(9)
				}
				want, err := program.EvalList(position)
				if got := (formula.Func{{Then: spelled}}).Eval(position...); got != want || err != nil {
					t.Fatalf("%s at %v is %d, want %d (%v)", writer{}.text(e), position, got, want, err)
				}
			}
		}
	}
	if compared < 25 {
		t.Errorf("only %d were spelled out", compared)
	}
}

// The pairs are listed by their definition, and the law reads digits.
func TestPairsAreThoseOfTheirDefinition(t *testing.T) {
	const side = 150
	for _, p := range []Pairs{{S: 2, T: 1}, {S: 2, T: 2}, {S: 3, T: 1}, {S: 4, T: 3}} {
		partner := map[int64]int64{}
		var lower int64
		for k := int64(0); lower < side; k++ {
			upper := p.S*lower + p.T*k
			partner[lower], partner[upper] = upper, lower
			for isTaken := true; isTaken; _, isTaken = partner[lower] {
				lower++
			}
		}
		program, err := p.Func().Compile()
		if err != nil {
			t.Fatal(err)
		}
		for i := range int64(side * side) {
			entry, err := program.Eval(i/side, i%side)
			if err != nil || (entry == 0) != (partner[i/side] == i%side) {
				t.Fatalf("%+v gives %d at (%d, %d): %v", p, entry, i/side, i%side, err)
			}
		}
	}
}

func TestADescentLeapsToTheValueThatSingleStepsReach(t *testing.T) {
	n, k := argument(0), argument(1)
	d := Descent{Coordinates: 2, IsNew: apply("==", apply("%", n, k), number(0)), Value: apply("/", n, k)}
	d.Step = plus(apply("/", n, k), 1)
	program, err := d.Func().Compile()
	if err != nil {
		t.Fatal(err)
	}
	random := rand.New(rand.NewPCG(2, 2))
	for range 300 {
		heap, divisor := random.Int64N(1e6), 1+random.Int64N(2000)
		end := heap
		for end%divisor != 0 {
			end -= end/divisor + 1
		}
		if got, err := program.Eval(heap, divisor); got != end/divisor || err != nil {
			t.Fatalf("at %d, %d it gives %d (%v), want %d", heap, divisor, got, err, end/divisor)
		}
	}
}
