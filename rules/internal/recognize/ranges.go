package recognize

import (
	"slices"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/grundy/shape"
	"github.com/sprague/sprague/rules/internal/ir"
	"github.com/sprague/sprague/rules/internal/op"
	"github.com/sprague/sprague/rules/internal/syntax"
)

// spansHeaps reports whether a move of one heap leads to a range of heaps.
func (r *recognizer) spansHeaps(move *ir.Move) bool {
	if !move.IsRun() || move.Verb == syntax.Split || move.Except != nil {
		return false
	}
	outer := move.Clauses[:len(move.Clauses)-1]
	last := move.Clauses[len(outer)]
	a := r.newAlgebra()
	step := a.form(move.Slopes[0][0])
	return !a.failed && step.isFixed() && isUnit(step.constant) &&
		last.Set.Plain().Form == ir.Span && !slices.ContainsFunc(outer, ir.Clause.IsFor)
}

// beginAt starts an evaluation at one heap, after the first move.
func (r *recognizer) beginAt(heap, last int64) {
	p := [1 + ir.HiddenCoordinates]int64{heap, last}
	r.machine.Begin(p[:r.Length])
}

// heapRange is the shape of a move that spansHeaps.
func (r *recognizer) heapRange(move *ir.Move) shape.HeapRange {
	found := &ends{}
	return shape.HeapRange{Heaps: func(n int64) (lo, hi int64, err error) {
		*found = ends{lo: 1}
		r.beginAt(n, 0)
		if !r.machine.Stopped() {
			r.machine.List(move, found)
		}
		return found.lo, found.hi, r.machine.End()
	}}
}

// ends is a [grundy.Moves] that receives one run of heaps.
type ends struct{ lo, hi int64 }

func (e *ends) To(grundy.Position)       {}
func (e *ends) Split(...grundy.Position) {}

func (e *ends) Run(count int64, first, step []grundy.Position) {
	start := first[0][0]
	end := start + (count-1)*step[0][0]
	e.lo = min(start, end)
	e.hi = max(start, end)
}

// lastTake recognises "take 1..f(last)", perhaps after "first take 1..g(n)".
func (r *recognizer) lastTake(opening, later []*ir.Move) shape.Shape {
	if opening == nil {
		opening = later
	}
	if len(later) != 1 || len(opening) != 1 || r.Stops != nil {
		return nil
	}
	limit, laterFits := r.mostTaken(later[0])
	first, openingFits := r.mostTaken(opening[0])
	if !laterFits || !openingFits || limit == nil {
		return nil
	}
	limit = withoutHeapBound(limit.Plain())
	if readsHeap(limit, map[*ir.Function]bool{}) {
		return nil
	}
	limitAt := r.evaluator(limit)
	s := shape.LastTake{
		Opening: func(n int64) (int64, error) { return n, nil },
		Limit:   func(last int64) (int64, error) { return limitAt(0, last) },
	}
	if first != nil {
		firstAt := r.evaluator(first)
		s.Opening = func(n int64) (int64, error) { return firstAt(n, 0) }
	}
	a := r.newAlgebra()
	linear := a.form(limit)
	if !a.failed && !linear.opaque && linear.constant == 0 {
		s.Times = max(linear.terms[r.Width], 0)
	}
	return s
}

// mostTaken reports whether a move takes from 1 up, and gives its end, or nil if it has none.
func (r *recognizer) mostTaken(move *ir.Move) (*ir.Node, bool) {
	if len(move.Clauses) != 1 || !r.spansHeaps(move) || move.Entries[0].Form != ir.Variable {
		return nil, false
	}
	span := move.Clauses[0].Set.Plain()
	a := r.newAlgebra()
	start := a.form(span.Args[0])
	if a.failed || !start.isFixed() || start.constant != 1 {
		return nil, false
	}
	if len(span.Args) == 1 {
		return nil, true
	}
	return span.Args[1], true
}

// evaluator gives one of the rule's numbers as a function of the heap and the last take.
func (r *recognizer) evaluator(n *ir.Node) func(heap, last int64) (int64, error) {
	compiled, _ := r.machine.Number(n)
	return func(heap, last int64) (int64, error) {
		r.beginAt(heap, last)
		value := compiled.Of(r.machine)
		return value, r.machine.End()
	}
}

func isHeap(n *ir.Node) bool { return n.Form == ir.Coordinate && n.Slot == 0 }

// withoutHeapBound turns min(n, x) into x, as no take can pass the heap anyway.
func withoutHeapBound(limit *ir.Node) *ir.Node {
	switch {
	case !limit.Is(op.Min) || len(limit.Args) != 2:
		return limit
	case isHeap(limit.Args[0]):
		return limit.Args[1]
	case isHeap(limit.Args[1]):
		return limit.Args[0]
	}
	return limit
}

// readsHeap reports whether a node, or a function that it calls, reads the heap.
func readsHeap(n *ir.Node, visited map[*ir.Function]bool) bool {
	if n.Form == ir.Call && !visited[n.Func] {
		visited[n.Func] = true
		if readsHeap(n.Func.Body, visited) {
			return true
		}
	}
	childReads := func(child *ir.Node) bool { return readsHeap(child, visited) }
	return isHeap(n) || slices.ContainsFunc(n.Children(), childReads)
}
