package detect

import (
	"context"
	"slices"

	"github.com/sprague/sprague/grundy/formula"
	"github.com/sprague/sprague/grundy/internal/law"
	"github.com/sprague/sprague/grundy/study/internal/shortest"
)

// Lists is a sample of a game whose positions have any number of heaps.
type Lists struct {
	// Head has the positions that a law is fitted to, and Rest those that it is then tested on.
	Head, Rest []shortest.Point
	// Parameters counts the arguments of each point.
	Parameters int
	Outcomes   bool
	// OneHeap, if set, is the law of the values of single heaps.
	OneHeap law.Law
}

// leastListPoints keeps a game that is too slow for more from getting a law by chance.
const leastListPoints = 100

// FindInLists returns the shortest formula that was fitted to the head and gives all the rest too, or nil.
func FindInLists(ctx context.Context, s Lists) (law.Law, error) {
	if len(s.Head) < leastListPoints || len(s.Rest) < len(s.Head) {
		return nil, ctx.Err()
	}
	b := &budget{ctx: ctx, left: searchSteps}
	problem := shortest.Problem{Points: s.Head, Outcomes: s.Outcomes, Spend: b.spend}
	for c := range s.Parameters {
		problem.Leaves = append(problem.Leaves, shortest.Leaf{Expr: argument(c), Cost: 1})
	}
	problem.Leaves = append(problem.Leaves, listLeaves(listTerms{arguments: s.Parameters, oneHeap: s.OneHeap})...)
	found, err := shortest.Find(problem)
	if err != nil {
		return nil, err
	}
	for _, f := range slices.Backward(found) {
		f.OneHeap = s.OneHeap
		if holds, err := Gives(f, s.Rest); holds || err != nil {
			return f, err
		}
	}
	return nil, ctx.Err()
}

// Gives reports whether a law gives the entries of some points.
func Gives(l law.Law, points []shortest.Point) (bool, error) {
	program, err := l.Func().Compile()
	return err == nil && !slices.ContainsFunc(points, func(p shortest.Point) bool {
		entry, err := program.EvalList(p.List, p.Args...)
		return err != nil || entry != p.Entry
	}), err
}

// listTerms says what the leaves for a list may read.
type listTerms struct {
	// heaps is 0 for any number. Otherwise they are the first arguments, and the parameters the others.
	heaps, arguments int
	oneHeap          law.Law
}

// A stage is one step from the heaps to a number, with what it adds to the cost.
type stage struct {
	cost  int
	apply func(list *formula.Expr) *formula.Expr
}

// mostListCost allows for the xor of every second gap less 1, from the end of the sorted heaps.
const mostListCost = 8

// listLeaves lists the numbers that are made of the heaps by one choice at each stage.
func listLeaves(t listTerms) []shortest.Leaf {
	leaves := []shortest.Leaf{{Expr: apply("list"), Cost: 1}}
	for _, choices := range [][]stage{orders(), differences(), t.images(), selections(), t.reductions()} {
		var next []shortest.Leaf
		for _, leaf := range leaves {
			for _, choice := range choices {
				if cost := leaf.Cost + choice.cost; cost <= mostListCost {
					next = append(next, shortest.Leaf{Expr: choice.apply(leaf.Expr), Cost: cost})
				}
			}
		}
		leaves = next
	}
	if t.heaps == 0 {
		return leaves
	}
	return forFixedHeaps(leaves, t.heaps)
}

// forFixedHeaps keeps the leaves that can be spelled out. One that is then read so costs by its length.
func forFixedHeaps(leaves []shortest.Leaf, heaps int) []shortest.Leaf {
	const mostSummed = 8 // heaps, whose sum then fits 64 bits
	var kept []shortest.Leaf
	for _, leaf := range leaves {
		spelled := law.SpelledOut(leaf.Expr, heaps)
		if spelled == nil || leaf.Expr.Op == "sum" && heaps > mostSummed {
			continue
		}
		if leaf.Expr.Op == "sum" {
			leaf.Bound = float64(heaps) * formula.Reach
		}
		if law.IsReadSpelledOut(leaf.Expr) {
			leaf.Cost = max(leaf.Cost, 1+law.Nodes(formula.Func{{Then: spelled}})/2)
		}
		kept = append(kept, leaf)
	}
	return kept
}

func unchanged() stage { return stage{apply: func(list *formula.Expr) *formula.Expr { return list }} }

// by applies an operator to the list, and to any further operands.
func by(cost int, op string, operands ...*formula.Expr) stage {
	return stage{cost: cost, apply: func(list *formula.Expr) *formula.Expr {
		return apply(op, append([]*formula.Expr{list}, operands...)...)
	}}
}

// indexed is by for an operator that has a Value.
func indexed(cost int, op string, index int64) stage {
	return stage{cost: cost, apply: func(list *formula.Expr) *formula.Expr {
		return &formula.Expr{Op: op, Args: []*formula.Expr{list}, Value: index}
	}}
}

func (s stage) then(next stage) stage {
	both := func(list *formula.Expr) *formula.Expr { return next.apply(s.apply(list)) }
	return stage{cost: s.cost + next.cost, apply: both}
}

func orders() []stage {
	return []stage{unchanged(), by(1, "sorted"), by(1, "nonzero"), by(1, "nonzero").then(by(1, "sorted"))}
}

// differences has the gaps between heaps, and the empty squares between coins on a strip that starts at 0.
func differences() []stage {
	squaresBefore := apply("-", apply("member"), plus(apply("place"), -1))
	return []stage{unchanged(), by(1, "gaps"), by(2, "each", squaresBefore).then(by(1, "gaps"))}
}

// moduli lists small ones, and the parameters with what is next to them.
func (t listTerms) moduli(small ...int64) []*formula.Expr {
	var all []*formula.Expr
	for c := t.heaps; c < t.arguments; c++ {
		all = append(all, plus(argument(c), 1), argument(c))
	}
	for _, modulus := range small {
		all = append(all, number(modulus))
	}
	return all
}

func (t listTerms) images() []stage {
	x, i := apply("member"), apply("place")
	parity := apply("%", x, number(2))
	all := []stage{unchanged(), by(1, "each", plus(x, -1)), by(1, "each", plus(x, 1)), by(1, "each", parity)}
	if t.oneHeap != nil {
		all = append(all, by(2, "each", law.Called(t.oneHeap.Func(), x)))
	}
	for _, modulus := range t.moduli(3, 4, 5) {
		all = append(all, by(2, "each", apply("%", x, modulus)))
	}
	all = append(all, by(2, "each", apply("/", x, number(2))))
	if t.heaps > 0 { // it is then spelled out for each heap, and must not pass for shorter than a plain term
		for i := range all[1:] {
			all[1+i].cost += 2
		}
		return all
	}
	return append(all,
		by(2, "each", apply("*", parity, i)), // tokens that stand on the heaps of Nim
		by(3, "each", apply("*", parity, plus(i, -1))),
	)
}

func selections() []stage {
	odd, even, back := indexed(1, "alternate", 0), indexed(1, "alternate", 1), by(1, "reversed")
	return []stage{unchanged(), odd, even, back.then(odd), back.then(even)}
}

func (t listTerms) reductions() []stage {
	all := []stage{by(1, "nimsum"), by(1, "sum"), by(1, "largest"), by(1, "least"), by(1, "size"), by(1, "unpaired")}
	for index := range int64(max(t.heaps-1, 1)) {
		all = append(all, indexed(1, "item", index))
	}
	for _, modulus := range t.moduli(3, 4, 5) {
		all = append(all, by(2, "columns", modulus))
	}
	all = append(all, by(2, "count", number(1)))
	if t.heaps > 0 {
		return all
	}
	return append(all, countOf("largest"), countOf("least"))
}

// countOf counts the members that equal a number which is made of the list itself.
func countOf(op string) stage {
	const cost = 3
	return stage{cost: cost, apply: func(list *formula.Expr) *formula.Expr { return apply("count", list, apply(op, list)) }}
}
