package recognize

import (
	"slices"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/grundy/shape/relation"
	"github.com/sprague/sprague/rules/internal/eval"
	"github.com/sprague/sprague/rules/internal/ir"
)

// mostVisited is the most layers that LiveLines reads. It is more than a kernel takes.
const mostVisited = 256

// LiveLines says for each line whether it may give a move from the heaps of a box, in some
// state that play reaches. It is nil if the rule is no relation of few layers.
func LiveLines(game *eval.Game, box grundy.Box) []bool {
	start := game.Game.Position(slices.Repeat([]int64{relation.Free}, game.Heaps)...)
	var within relation.Region
	for c, r := range box {
		if c < game.Heaps {
			within = append(within, relation.Constant(r.Max).Minus(relation.Unknown(c)))
		} else {
			start[c] = relation.Free
		}
	}
	live := make([]bool, len(game.Lines))
	machine := game.NewMachine()
	waiting := [][]int64{start}
	for i := 0; i < len(waiting); i++ {
		r := newReader(game, machine, waiting[i])
		r.visitMove = func(line *ir.Line, move relation.Move) {
			made := r.layer.Facts(r.length).And(within...).And(move.Region...)
			if made.IsCoveredBy(r.layer.Stops) {
				return
			}
			live[line.Index] = true
			next := slices.Clone(start)
			for c, value := range start {
				if value != relation.Free {
					next[c] = move.Option[c].Constant
				}
			}
			if !slices.ContainsFunc(waiting, func(known []int64) bool { return slices.Equal(known, next) }) {
				waiting = append(waiting, next)
			}
		}
		if _, err := r.read(); err != nil || len(waiting) > mostVisited {
			return nil
		}
	}
	return live
}
