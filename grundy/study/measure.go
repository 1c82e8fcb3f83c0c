package study

import (
	"context"
	"math"
	"slices"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/grundy/internal/law"
)

const (
	// farSide places a slope to three or four decimals.
	farSide = 1 << 17
	// lawSide has enough pairs to fit a Beatty law to.
	lawSide = 511
	// farEffort is about a tenth of a second, since lines only annotate an answer.
	farEffort = grundy.DefaultSteps / 20
	// leastGain is how many times further a second table must reach to be worth reading.
	leastGain = 2
	// sameSlope exceeds the error of floats, and no gap between two names.
	sameSlope = 1e-12
)

// MeasureLines is FindLines with the help of the table's game. It marks the lines
// that a theorem or a brief proof gives as proved. It measures others again in a far
// larger table, where the game's moves make that cheap. Distances are those within t.
func MeasureLines(ctx context.Context, t *grundy.Table, opt grundy.Options) ([]Line, error) {
	lines, err := measureLines(ctx, t, opt)
	if err != nil || opt.Reference || !mayFollowBeatty(t, lines) {
		return lines, err
	}
	opt.Checkpoint = ""
	opt.Effort = farEffort
	near, err := grundy.Tabulate(ctx, t.Game, upTo(t.Box, lawSide), grundy.Outcomes, opt)
	if err != nil { // the lines are still observed
		return lines, ctx.Err()
	}
	a := &Analysis{Table: near, Lines: lines}
	laws, err := a.lawsOf(ctx, near, grundy.Outcomes, near.Box, opt)
	if err == nil && len(laws) > 0 && laws[0].Basis == grundy.Proved {
		markLinesOf(laws[0].typed, lines)
	}
	return lines, ctx.Err()
}

// upTo runs every free range of a box from 0 to a side.
func upTo(box grundy.Box, side int64) grundy.Box {
	box = slices.Clone(box)
	for _, c := range box.Free() {
		box[c].Min = 0
		box[c].Max = side
	}
	return box
}

// mayFollowBeatty reports whether the losing positions of two heaps lie on two named lines that are not proved.
func mayFollowBeatty(t *grundy.Table, lines []Line) bool {
	isWhole := t.Value == 0 && t.Condition == "" && len(t.Box) == 2
	return isWhole && len(lines) == 2 && lines[0].Exact.W != 0 && !lines[0].Edge && !lines[0].Proved
}

// measureLines is MeasureLines without the search for a law, which an analysis makes itself.
func measureLines(ctx context.Context, t *grundy.Table, opt grundy.Options) ([]Line, error) {
	lines, err := FindLines(t)
	isWhole := t.Value == 0 && t.Condition == ""
	if err != nil || len(lines) == 0 || lines[0].Edge || opt.Reference || !isWhole || !hasKernel(t.Game) {
		return lines, err
	}
	opt.Checkpoint = ""
	opt.Effort = farEffort
	markProved(ctx, lines, t, opt)
	if !slices.ContainsFunc(lines, func(l Line) bool { return !l.Proved }) {
		return lines, nil
	}

	far, err := grundy.Tabulate(ctx, t.Game, upTo(t.Box, farSide), grundy.Outcomes, opt)
	if err != nil || reach(far.Box) < leastGain*reach(t.Box) { // a limit may refuse what nobody asked for
		return lines, ctx.Err()
	}
	farLines, err := findBeams(far)
	if err != nil {
		return nil, err
	}
	if farLines == nil {
		return withoutNames(lines, reach(t.Box)), nil
	}
	points, err := losingPoints(t)
	setDistances(farLines, points)
	return farLines, err
}

// markProved marks the lines that a theorem gives.
func markProved(ctx context.Context, lines []Line, t *grundy.Table, opt grundy.Options) {
	if len(t.Box) != len(t.Box.Free()) { // a proved law is a function of all the heaps
		return
	}
	proof, err := grundy.Prove(ctx, t.Game, t.Box, grundy.Outcomes, opt)
	if err == nil { // or else the lines are still observed
		markLinesOf(proof.Law, lines)
	}
}

// markLinesOf marks the lines of a proved law, if it is a Beatty law. Its pairs
// are near (kα, kα + kt), so their slopes are 1 + t/α and its inverse.
func markLinesOf(l law.Law, lines []Line) {
	beatty, ok := l.(law.Beatty)
	if !ok {
		return
	}
	proved := 1 + float64(beatty.GapStep)/beatty.Slope.Value()
	for i, l := range lines {
		lines[i].Proved = l.Exact.W != 0 && math.Abs(max(l.Slope, 1/l.Slope)-proved) < sameSlope
	}
}

// withoutNames is for lines that the positions leave somewhere beyond size.
func withoutNames(lines []Line, size int64) []Line {
	for i, l := range lines {
		if l.Exact.W != 0 {
			lines[i].Exact = Slope{}
			lines[i].Tolerance = l.Slope * (l.Distance + halfCell) / float64(size)
		}
	}
	return lines
}
