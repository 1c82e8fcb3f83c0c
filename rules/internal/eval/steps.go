package eval

import "github.com/sprague/sprague/rules/internal/ir"

// The closures of cheap operators count no steps, which would double their cost.
// Whatever evaluates an expression charges for its size instead.
const (
	nodesPerStep = 2
	// evaluationSteps is for beginning and ending an evaluation.
	evaluationSteps = 6
	// optionSteps is for writing one option, and for the engine's reading it.
	optionSteps = 5
	// runSteps is for finding the two ends of a run.
	runSteps = 16
	// callSteps is for moving a function's arguments into place.
	callSteps = 3
)

// stepsFor is the cost of evaluating some expressions, beside what their calls,
// their sets and their dearer operators charge.
func stepsFor(nodes ...*ir.Node) int64 { return (sizeOf(nodes) + 1) / nodesPerStep }

// sizeOf counts the operators that are evaluated at every position.
func sizeOf(nodes []*ir.Node) int64 {
	var size int64
	for _, n := range nodes {
		if !n.IsConstant() && len(n.Args) > 0 {
			size += 1 + sizeOf(n.Args)
		}
	}
	return size
}
