package threshold

import (
	"fmt"
	"slices"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/rules/internal/ir"
)

const (
	// farthest is the top of the ladder, whose rungs double.
	farthest = 1e18

	// A round tries each rung once, and testedPerFar times as many tested positions.
	// Something is reported once it has happened at leastWitnesses sizes far out and at
	// no tested position. If it is only rare, and as likely in both, the chance of
	// that is below (1 + testedPerFar)^-leastWitnesses.
	testedPerFar   = 3
	leastWitnesses = 4

	// The search ends after firstRounds if nothing has happened only far out.
	firstRounds = 32
	allRounds   = 160

	// allTrialSteps is the effort for a whole rule, and leastShare that for each of
	// its moves until it runs out. Less than that would be too small a sample.
	allTrialSteps = 2_000_000
	leastShare    = 30_000

	// margin is how far below its least witness a threshold is put. A guard on
	// decimal digits may first hold a whole digit before the sample shows it.
	margin = 16
)

// A subject is a move or else a condition, with the constants of its statement.
type subject struct {
	move      *ir.Move
	condition *ir.Node
	constants []int64
}

// tryAll gives, for each subject, the first thing that it does only far out.
func (f *finder) tryAll(subjects []subject) []grundy.Threshold {
	var found []grundy.Threshold
	rungs := f.ladder()
	left := int64(allTrialSteps)
	for i, s := range subjects {
		if left <= 0 || rungs == nil {
			break
		}
		t := f.newTrials(s)
		t.run(rungs, max(left/int64(len(subjects)-i), leastShare))
		left -= t.steps
		if first, size := t.record.firstUnmet(leastWitnesses); first != nil {
			found = append(found, f.threshold(size/margin, f.nameWatch(first.key, s)))
		}
	}
	return found
}

// ladder lists the sizes of the far positions, ascending.
func (f *finder) ladder() []int64 {
	var rungs []int64
	for size := int64(farthest); size > f.tested; size /= 2 {
		rungs = append(rungs, size)
	}
	slices.Reverse(rungs)
	return rungs
}

// run tries the subject round after round, for about so many steps.
func (t *trials) run(rungs []int64, steps int64) {
	t.limit = steps
	for round := 0; round < allRounds && t.steps < t.limit; round++ {
		if round >= firstRounds && !t.record.hasUnmet() {
			return
		}
		for range testedPerFar * len(rungs) {
			t.try(t.sampler.testedSize(t.tested))
		}
		for _, rung := range rungs {
			t.try(max(t.sampler.high(rung), t.tested+1))
		}
	}
}

func (f *finder) nameWatch(key watchKey, s subject) string {
	switch {
	case key.aspect == effect || key.aspect == member:
		return fmt.Sprintf("the move on line %d", s.move.Line.Line.Line)
	case key.node.IsTruth():
		return f.placed("the guard "+shortened(key.node.Text()), key.node)
	}
	return f.placed("the change in "+shortened(key.node.Text()), key.node)
}
