package threshold

import (
	"fmt"
	"math"
	"slices"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/rules/internal/ir"
	"github.com/sprague/sprague/rules/internal/op"
)

const (
	// timesToMeet is how many times its size the heaps must reach for a constant to
	// be met: only then does a table show as much after it as before.
	timesToMeet = 2

	// The effort for one constant and for all. The first lists the primes up to 10^5.
	oneConstantSteps = 200_000
	allConstantSteps = 1_000_000
)

// constants is those of one statement.
type constants struct {
	met   []int64
	unmet []grundy.Threshold
}

// A constantWalk goes through one statement, and the functions that it calls.
type constantWalk struct {
	*finder
	constants
	entered map[*ir.Function]bool
	// scaled says that some arithmetic may let a constant matter before the heaps
	// reach its size, as in n*n == 1e14.
	scaled bool
}

// constantsOf finds the largest parts of a statement that do not depend on the position.
func (f *finder) constantsOf(statement *ir.Node) constants {
	// Any other statement may put a scaled number into a state.
	w := &constantWalk{finder: f, entered: map[*ir.Function]bool{}, scaled: f.Width > f.Heaps}
	w.walk(statement)
	if w.scaled {
		for i := range w.unmet {
			w.unmet[i].From = f.tested + 1
		}
	}
	return w.constants
}

func (w *constantWalk) walk(n *ir.Node) {
	if n.IsConstant() && !isWrittenOut(n) && w.weigh(n) {
		return
	}
	if isArithmetic(n) {
		w.scaled = true
	}
	for _, child := range n.Children() {
		w.walk(child)
	}
	if n.Form == ir.Call && !w.entered[n.Func] {
		w.entered[n.Func] = true
		w.walk(n.Func.Body)
	}
}

// isWrittenOut reports whether the members or bounds of a node stand in the text, each at its own place.
func isWrittenOut(n *ir.Node) bool {
	switch n.Form {
	case ir.Tuple, ir.Span:
		return true
	case ir.List:
		return n.List.Clauses == nil || n.Members == nil
	}
	return false
}

func isArithmetic(n *ir.Node) bool {
	if n.Form != ir.Apply || n.IsTruth() || n.Is(op.Min) || n.Is(op.Max) || n.Is(op.UpTo) {
		return false
	}
	return len(n.Args) > 0
}

// weigh notes a constant as met or unmet. It reports false for one that has no
// end or cannot be worked out, whose parts must stand for it.
func (w *constantWalk) weigh(n *ir.Node) bool {
	if n.Form == ir.Big {
		w.unmet = append(w.unmet, w.threshold(0, w.placed("the constant "+shortened(n.Text()), n)))
		return true
	}
	value, ok := w.constantValue(n)
	if !ok || value.Set.Stream != nil {
		return false
	}
	var unmet []int64
	for _, x := range numbersOf(value) {
		if max(x, -x) > w.tested/timesToMeet {
			unmet = append(unmet, x)
		} else if len(w.met) < maxLandmarks {
			w.met = append(w.met, max(x, -x))
		}
	}
	if unmet != nil {
		least := slices.Min(unmet)
		w.unmet = append(w.unmet, w.threshold(least, w.nameConstant(n, least)))
	}
	return true
}

func (f *finder) constantValue(n *ir.Node) (ir.Value, bool) {
	if n.Form == ir.Const {
		return ir.Value{Number: n.Value}, true
	}
	limit := min(f.constantSteps, oneConstantSteps)
	if limit <= 0 {
		return ir.Value{}, false
	}
	value, steps, ok := f.evaluator.Value(n, limit)
	f.constantSteps -= min(steps, limit)
	return value, ok
}

// numbersOf lists a number, the members of a list, or the bounds of a span.
func numbersOf(value ir.Value) []int64 {
	switch {
	case !value.IsSet:
		return []int64{value.Number}
	case !value.Set.IsSpan() || value.Set.IsEmpty():
		return value.Set.List
	case value.Set.Hi == math.MaxInt64:
		return []int64{value.Set.Lo}
	}
	return []int64{value.Set.Lo, value.Set.Hi}
}

// nameConstant names a constant by one of its numbers.
func (f *finder) nameConstant(n *ir.Node, x int64) string {
	plain := n.Plain()
	isParameter := plain.Form == ir.Call && plain.Func.Role == ir.Parameter
	switch {
	case isParameter && plain.Type.Set:
		return fmt.Sprintf("the member %d of the parameter %s", x, plain.Name)
	case isParameter:
		return fmt.Sprintf("the parameter %s = %d", plain.Name, x)
	case n.Type.Set:
		return f.placed(fmt.Sprintf("the member %d of %s", x, shortened(n.Text())), n)
	}
	return f.placed(fmt.Sprintf("the constant %d", x), n)
}

// longCode is the threshold of an octal line that has digits for amounts that are not met.
func (f *finder) longCode(line *ir.Line) []grundy.Threshold {
	code := f.LineCodes[line.Index]
	for amount := f.tested/timesToMeet + 1; amount < int64(len(code.Digits)); amount++ {
		if code.Digits[amount] != 0 || code.Repeat > 0 {
			what := fmt.Sprintf("the digit for taking %d (%s)", amount, f.Source.Place(line.Pos))
			return []grundy.Threshold{f.threshold(amount, what)}
		}
	}
	return nil
}
