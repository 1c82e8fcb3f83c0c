package express

import (
	"errors"
	"math/big"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/sprague/sprague/grundy/formula"
	"github.com/sprague/sprague/grundy/internal/automaton"
	"github.com/sprague/sprague/grundy/internal/law"
	"github.com/sprague/sprague/grundy/internal/logic"
	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/internal/numeration"
	"github.com/sprague/sprague/grundy/shape/relation"
)

func algebra(t *testing.T, system numeration.System) *automaton.Algebra {
	return &automaton.Algebra{System: system, Meter: meter.New(t.Context(), 1<<32, 1<<50), MostCells: 1 << 24}
}

// plain is a law that is just a function.
type plain struct {
	law.Law
	f formula.Func
}

func (p plain) Func() formula.Func { return p.f }

func lawOf(e *formula.Expr) law.Law { return plain{f: formula.Func{{Then: e}}} }

func number(x int64) *formula.Expr { return &formula.Expr{Op: "number", Value: x} }

func argument(i int64) *formula.Expr { return &formula.Expr{Op: "argument", Value: i} }

func apply(op string, args ...*formula.Expr) *formula.Expr { return &formula.Expr{Op: op, Args: args} }

func mustGraph(t *testing.T, a *automaton.Algebra, l law.Law, arguments int) *logic.Predicate {
	t.Helper()
	graph, err := Graph(a, l, arguments, nil)
	if err != nil {
		t.Fatal(err)
	}
	return graph
}

// agree compares a law's graph with its formula, and counts the positions at which the graph has no entry.
func agree(t *testing.T, a *automaton.Algebra, l law.Law, positions [][]int64) (missing int) {
	t.Helper()
	d := mustGraph(t, a, l, len(positions[0])).Automaton(a)
	program, err := l.Func().Compile()
	if err != nil || a.Err != nil {
		t.Fatal(err, a.Err)
	}
	for _, p := range positions {
		var entries []int64
		a.Each(d, append(slices.Clip(p), automaton.Free), automaton.Ascending, func(tuple []int64) bool {
			entries = append(entries, tuple[len(p)])
			return len(entries) < 2
		})
		if entries == nil {
			missing++
			continue
		}
		if want, err := program.Eval(p...); err != nil || !slices.Equal(entries, []int64{want}) {
			t.Fatalf("in %s, %+v has at %v the entries %v, want %d, %v", a.Name(), l, p, entries, want, err)
		}
	}
	return missing
}

func smallAndHuge(random *rand.Rand, arguments int) (positions [][]int64) {
	for _, bound := range []int64{3, 12, 100, 1e15} {
		for range 25 {
			positions = append(positions, []int64{random.Int64N(bound), random.Int64N(bound)}[:arguments])
		}
	}
	return positions
}

func randomExpr(random *rand.Rand, depth int, ops []string) *formula.Expr {
	if depth == 0 {
		return []*formula.Expr{argument(0), argument(1), number(random.Int64N(7) - 1)}[random.IntN(3)]
	}
	x := randomExpr(random, depth-1, ops)
	y := randomExpr(random, random.IntN(depth), ops)
	switch op := ops[random.IntN(len(ops))]; op {
	case "*", "/", "%":
		return apply(op, x, number(1+random.Int64N(4)))
	case "abs":
		return apply(op, x)
	case "at":
		return &formula.Expr{Op: op, Args: []*formula.Expr{x}, Table: []int64{3, -2, 0, 7, 1}}
	case "side":
		return apply(op, x, y, number(4))
	default:
		return apply(op, x, y)
	}
}

func TestRandomFunctionsKeepTheirValues(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 4))
	var tried, missing int
	for i := range 300 {
		system := []numeration.System{numeration.Base(2), numeration.Base(2), numeration.Rising(1, 1)}[i%3]
		ops := []string{"+", "-", "*", "/", "%", "min", "max", "abs", "at", "side"}
		if system.IsBase() {
			ops = append(ops, "xor", "&", "|")
		}
		test := func() *formula.Expr {
			op := []string{"==", "!=", "<"}[random.IntN(3)]
			return apply(op, randomExpr(random, 1, ops), randomExpr(random, 0, ops))
		}
		f := formula.Func{
			{If: apply("and", test(), test()), Then: randomExpr(random, 1, ops)},
			{If: test(), Then: randomExpr(random, 1, ops)},
			{Then: randomExpr(random, 2, ops)},
		}
		positions := smallAndHuge(random, 2)
		tried += len(positions)
		missing += agree(t, algebra(t, system), plain{f: f}, positions)
	}
	if missing > tried/2 {
		t.Errorf("%d of %d positions have no entry", missing, tried)
	}
}

func TestEachFormOfLawHasAllItsEntries(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 4))
	entries := func(count, bound int64) (list []int64) {
		for range count {
			list = append(list, random.Int64N(bound))
		}
		return list
	}
	check := func(system numeration.System, l law.Law, arguments int) {
		t.Helper()
		if missing := agree(t, algebra(t, system), l, smallAndHuge(random, arguments)); missing > 0 {
			t.Errorf("%+v lacks %d entries", l, missing)
		}
	}
	for range 4 {
		p := law.Periodic{Period: 1 + random.Int64N(4), Preperiod: random.Int64N(3), Saltus: random.Int64N(3)}
		p.Terms = entries(p.Period+p.Preperiod, 5)
		check(numeration.Base(3), p, 1)
		d := law.DoublyPeriodic{First: law.Repeat{Period: p.Period, Preperiod: 1}, Second: law.Repeat{Period: 3}}
		d.Table = entries(d.First.Span()*d.Second.Span(), 4)
		check(numeration.Base(2), d, 2)
		p.Saltus = 0
		for _, arguments := range []int{1, 2} {
			for _, feature := range law.Features(arguments) {
				system := numeration.Base(2)
				if op := feature.Expr.Op; op == "valuation" || op == "digitsum" {
					system = numeration.Base(feature.Expr.Args[1].Value)
				}
				l := law.PeriodicInFeature{Coordinates: arguments, Feature: feature, Entries: p}
				l.Origin = law.Corner{Side: 1, Entries: []int64{2}}
				check(system, l, arguments)
			}
		}
	}
	edges := []law.Quadratic{{U: 1, V: 1, D: 5, W: 2}, {U: 1, W: 1}, {U: 3, V: -1, D: 5, W: 2}}
	check(numeration.Rising(1, 1), law.Cone{Edges: edges, Outcomes: []int64{0, 1, 0, 1, 0, 1, 0, 1}}, 2)
}

// floorOf is ⌊k·q⌋, for a positive V.
func floorOf(q law.Quadratic, k int64) int64 {
	x := big.NewInt(k * q.V)
	x.Mul(x, x).Mul(x, big.NewInt(q.D)).Sqrt(x)
	return x.Add(x, big.NewInt(k*q.U)).Div(x, big.NewInt(q.W)).Int64()
}

func TestMultiplesOfTheRootAreExact(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 4))
	for _, system := range []numeration.System{
		numeration.Rising(1, 1), numeration.Rising(2, 1), numeration.Rising(3, 1), numeration.Rising(4, 1),
		numeration.Rising(5, 1), numeration.Falling(4), numeration.Falling(5),
	} {
		a := algebra(t, system)
		tr := newTranslator(a, 2)
		above := tr.aboveRoot().Automaton(a)
		if tr.refusal != nil || a.Err != nil {
			t.Fatal(system.Name(), tr.refusal, a.Err)
		}
		var multiples []int64
		for k := range int64(1000) {
			multiples = append(multiples, k, random.Int64N(formula.Reach))
		}
		// The multiples by the denominators of its convergents come nearest to integers.
		for last, k := int64(0), int64(1); k < formula.Reach; last, k = k, system.P*k+system.Q*last {
			multiples = append(multiples, k-1, k, k+1)
		}
		root := law.Quadratic{U: system.P, V: 1, D: system.P*system.P + 4*system.Q, W: 2}
		for _, k := range multiples {
			floor := floorOf(root, k)
			if a.Accepts(above, []int64{floor, k}) || !a.Accepts(above, []int64{floor + 1, k}) {
				t.Fatalf("in %s, ⌊%dθ⌋ is not %d", system.Name(), k, floor)
			}
		}
		far := logic.Given("", a.Tuples(2, [][]int64{{floorOf(root, 1e12), 1e12}}))
		if tr.isAbove(logic.Define("", []int{0, 1}, logic.Or(tr.above.Of(0, 1), far.Of(0, 1)))) {
			t.Errorf("in %s, a relation passes that is wrong far out", system.Name())
		}
	}
}

func TestBeattyLawsKeepTheirPairs(t *testing.T) {
	random := rand.New(rand.NewPCG(4, 4))
	for _, test := range []struct {
		gap    int64
		system numeration.System
		offset law.Quadratic
	}{
		{gap: 1, system: numeration.Rising(1, 1)},
		{gap: 1, system: numeration.Rising(1, 1), offset: law.Quadratic{U: 3, V: -1, D: 5, W: 2}},
		{gap: 2, system: numeration.Rising(2, 1), offset: law.Quadratic{U: 1, W: 2}},
		{gap: 3, system: numeration.Rising(3, 1)},
		{gap: 4, system: numeration.Rising(1, 1)},
	} {
		slope := law.Quadratic{U: 2 - test.gap, V: 1, D: test.gap*test.gap + 4, W: 2}.Reduced()
		l := law.Beatty{Slope: slope, Offset: test.offset, GapStep: test.gap}
		l.Exceptions = law.Corner{Side: 2, Entries: []int64{1, 0, 0, 1}}
		positions := smallAndHuge(random, 2)
		for i := range int64(100) {
			for _, k := range []int64{i + 1, random.Int64N(1e17)} {
				lower := floorOf(slope, k) + i%3 - 1
				positions = append(positions, []int64{lower, lower + k*test.gap}, []int64{lower + k*test.gap, lower})
			}
		}
		if missing := agree(t, algebra(t, test.system), l, positions); missing > 0 {
			t.Errorf("%+v lacks %d entries", l, missing)
		}
	}
}

func TestWhatIsInDoubtIsRefused(t *testing.T) {
	n := argument(0)
	for name, e := range map[string]*formula.Expr{
		"a product":          apply("*", n, n),
		"a varying divisor":  apply("/", number(9), n),
		"a negative divisor": apply("%", n, number(-2)),
		"xor outside base 2": apply("xor", n, number(1)),
		"a count":            apply("popcount", n),
		"another root":       apply("side", n, n, number(2)),
		"a call of itself":   apply("self", n),
		"a further argument": argument(1),
		"a test as a number": apply("<", n, number(1)),
		"a finite list":      {Op: "rank", Args: []*formula.Expr{n}, Table: []int64{1}},
	} {
		if _, err := Graph(algebra(t, numeration.Rising(1, 1)), lawOf(e), 1, nil); !errors.Is(err, ErrUnsaid) {
			t.Errorf("%s: got %v", name, err)
		}
	}
}

func TestOnlyTheSameLawIsEqual(t *testing.T) {
	n := argument(0)
	parity := apply("%", n, number(2))
	huge := number(1 << 62)
	recursion := func(next *formula.Expr) law.Law {
		return plain{f: formula.Func{{If: apply("<", n, number(2)), Then: n}, {Then: apply("self", next)}}}
	}
	farOut := formula.Func{{If: apply("==", n, number(3e12)), Then: number(1)}, {Then: parity}}
	for name, test := range map[string]struct {
		law     law.Law
		isSame  bool
		suspect []int64
	}{
		"the lowest bit":      {law: lawOf(apply("&", n, number(1))), isSame: true},
		"a recursion":         {law: recursion(apply("-", n, number(2))), isSame: true},
		"an endless one":      {law: recursion(n), suspect: []int64{2}},
		"a rising one":        {law: recursion(apply("+", n, number(2))), suspect: []int64{2}},
		"one far exception":   {law: plain{f: farOut}, suspect: []int64{3e12}},
		"a negative dividend": {law: lawOf(apply("%", apply("-", n, number(2)), number(2))), suspect: []int64{0}},
		"an overflow":         {law: lawOf(apply("+", parity, apply("*", huge, apply("*", huge, n))))},
	} {
		a := algebra(t, numeration.Base(2))
		isSame, suspect, err := Compare(a, test.law, mustGraph(t, a, lawOf(parity), 1))
		if isSame != test.isSame || !slices.Equal(suspect, test.suspect) {
			t.Errorf("%s: got %t, %v, %v", name, isSame, suspect, err)
		}
	}
}

func TestARecurrenceMustHoldBeyondItsTerms(t *testing.T) {
	const heap, entry, far = 0, 1, 2
	doubling := law.Recurrence{Step: law.Step{Far: 2, Divisor: 1, Lag: 1}, Terms: []int64{1}}
	for doubling.Terms[len(doubling.Terms)-1] <= formula.Reach {
		doubling.Terms = append(doubling.Terms, doubling.Step.Next(doubling.Terms))
	}
	a := algebra(t, numeration.Base(2))
	isPower := logic.Given("", a.Powers(1)).Of(heap)
	near := func(x int64, f func(relation.Form) logic.Formula) logic.Formula {
		isFar := logic.Given("", a.Constant(0, x)).Of(far)
		return logic.Exists([]int{far}, isFar, f(relation.Unknown(far).Minus(relation.Unknown(heap))))
	}
	for name, test := range map[string]struct {
		loses   logic.Formula
		isSame  bool
		suspect []int64
	}{
		"the powers":       {loses: isPower, isSame: true},
		"one more":         {loses: logic.Or(isPower, near(3e12, logic.Zero)), suspect: []int64{3e12}},
		"one less":         {loses: logic.And(isPower, logic.Not(near(1<<40, logic.Zero))), suspect: []int64{1 << 40}},
		"one more, beyond": {loses: logic.Or(isPower, near(5e18, logic.Zero))},
		"an end, beyond":   {loses: logic.And(isPower, near(5e18, logic.AtLeastZero))},
	} {
		outcome := relation.Unknown(entry)
		graph := choice(test.loses, logic.Zero(outcome), logic.Zero(outcome.Shift(-1)))
		isSame, suspect, err := Compare(a, doubling, logic.Define("", []int{heap, entry}, graph))
		if isSame != test.isSame || !slices.Equal(suspect, test.suspect) || err != nil {
			t.Errorf("%s: got %t, %v, %v", name, isSame, suspect, err)
		}
	}
}

func TestAGapInATableIsNoEntry(t *testing.T) {
	entries := []int64{law.Outside, 0}
	sum := law.Features(2)[1]
	for _, l := range []law.Law{
		law.DoublyPeriodic{First: law.Repeat{Period: 1, Preperiod: 1}, Second: law.Repeat{Period: 1}, Table: entries},
		law.PeriodicInFeature{Feature: sum, Entries: law.Periodic{Period: 1, Preperiod: 1, Terms: entries}},
	} {
		a := algebra(t, numeration.Base(2))
		if agree(t, a, l, [][]int64{{0, 0}}) != 1 || agree(t, a, l, [][]int64{{1, 0}, {7, 9}}) != 0 {
			t.Errorf("%+v has other gaps", l)
		}
	}
}
