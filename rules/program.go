package rules

import (
	"slices"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/grundy/shape"
	"github.com/sprague/sprague/grundy/shape/relation"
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
		game.Shape = recognize.Describe(fast)
		game.Whole = recognize.Whole(fast)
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

// idleLines lists, as warnings, the move lines that give no move anywhere in a box that has been computed.
func (b *boundProgram) idleLines(box grundy.Box) []error {
	var warnings []error
	for i, live := range b.liveLines(box) {
		if !live && !b.used[i] {
			const warning = "warning: this line gives no move for %v"
			warnings = append(warnings, b.fast.Source.Errorf(b.fast.Lines[i].Pos, warning, box))
		}
	}
	return warnings
}

// liveLines says for each line whether it may give a move in a box, or is nil if that is not
// known. A kernel lists no moves, so then the lines are tried here.
func (b *boundProgram) liveLines(box grundy.Box) []bool {
	described := b.fast.Game.Shape
	if described == nil || !slices.Contains(b.used, false) {
		return b.used
	}
	tried := b.fast.TryLines(box)
	// Other shapes do all that they can at the heaps that are tried. These may do anything in between.
	triedAll := tried && b.fast.Length == 1 && box[0].Max <= ir.MaxCodeDigits
	switch described.(type) {
	case shape.HeapRange:
		tried = triedAll
	case relation.Relation:
		if !triedAll && slices.Contains(b.used, false) {
			return b.liveInRelation(box)
		}
	}
	if !tried {
		return nil
	}
	return b.used
}

func (b *boundProgram) liveInRelation(box grundy.Box) []bool {
	live := recognize.LiveLines(b.fast, box)
	if live == nil && !b.fast.HasLast && !b.fast.HasFirst { // no kernel fits, so the search has listed the moves
		return b.used
	}
	return live
}
