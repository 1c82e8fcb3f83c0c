package rules

import (
	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/grundy/shape"
	"github.com/sprague/sprague/rules/internal/effort"
	"github.com/sprague/sprague/rules/internal/eval"
	"github.com/sprague/sprague/rules/internal/interp"
	"github.com/sprague/sprague/rules/internal/ir"
	"github.com/sprague/sprague/rules/internal/recognize"
	"github.com/sprague/sprague/rules/internal/syntax"
	"github.com/sprague/sprague/rules/internal/threshold"
)

// A program is a checked rule of the rule language, and its closures.
type program struct {
	*ir.Rule
	compiled *eval.Program
}

// compile checks and compiles a rule. The query, which may be nil, is a further
// expression that sees the rule's names.
func compile(src *syntax.Source, file *syntax.File, query syntax.Expr) (*program, error) {
	rule, err := ir.Build(src, file, query, interp.Literal)
	if err != nil {
		return nil, err
	}
	return &program{Rule: rule, compiled: eval.Compile(rule)}, nil
}

// A boundProgram is one game of a program.
type boundProgram struct {
	fast *eval.Game
	used []bool // for each line, whether it has given a move
}

// bind makes a game. With reference, a plain walk of the tree lists its moves.
func (p *program) bind(binding ir.Binding, reference bool) (*boundProgram, error) {
	account := &effort.Account{}
	fast, err := p.compiled.Bind(binding, account)
	if err != nil {
		return nil, err
	}
	game := &fast.Game
	game.Thresholds = func(tested int64) []grundy.Threshold { return threshold.Find(&fast.Instance, binding, tested) }
	if !reference {
		game.Shape = shapeOf(fast)
		return &boundProgram{fast: fast, used: fast.Used()}, nil
	}
	plain, err := interp.New(p.Rule, binding, account)
	if err != nil {
		return nil, err
	}
	game.Moves = plain.Moves
	if game.Legal != nil {
		game.Legal = plain.Legal
	}
	return &boundProgram{fast: fast, used: plain.Used()}, nil
}

func shapeOf(game *eval.Game) shape.Shape {
	found := recognize.Shape(game)
	if found != nil {
		return found
	}
	if rows, ok := game.Rows(); ok {
		return rows
	}
	return nil
}

// idleLines lists, as warnings, the move lines that give no move anywhere in a box that has been computed.
func (b *boundProgram) idleLines(box grundy.Box) []error {
	if !b.knowsUsedLines(box) {
		return nil
	}
	var warnings []error
	for i, line := range b.fast.Lines {
		if !b.used[i] {
			warnings = append(warnings, b.fast.Source.Errorf(line.Pos, "warning: this line gives no move for %v", box))
		}
	}
	return warnings
}

// knowsUsedLines reports whether used is true to a box. A kernel lists no moves,
// so then the lines are tried here.
func (b *boundProgram) knowsUsedLines(box grundy.Box) bool {
	switch b.fast.Game.Shape.(type) {
	case nil, shape.Rows:
		return true
	case shape.HeapRange:
		// Other shapes do all that they can at the heaps that are tried. A range may do anything in between.
		return b.fast.TryLines(box) && box[0].Max <= ir.MaxCodeDigits
	}
	return b.fast.TryLines(box)
}
