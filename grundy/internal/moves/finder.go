package moves

import (
	"errors"
	"math"

	"github.com/sprague/sprague/grundy/internal/game"
	"github.com/sprague/sprague/grundy/internal/meter"
	"github.com/sprague/sprague/grundy/internal/theorem"
)

// ErrUnlisted says that the winning moves of a position cannot all be told.
var ErrUnlisted = errors.New("the moves cannot be listed")

const (
	// judgeSteps is the cost of an option, beside what the judge charges.
	judgeSteps = 10
	// listSteps is what listing may take for each option of the allowance.
	listSteps = 10
	// A run is judged by its ends once it is so many times as long as the
	// preperiod and the period together.
	longRun = 4
)

// A Judge tells the winning options from the others.
type Judge struct {
	// Wins is given the arranged parts of an option, which it must not keep.
	Wins func(parts []game.Position) (bool, error)
	// Period, if set, is that of the values by which options are judged.
	Period *theorem.Period
	// Rationed says that options are judged by a formula, which is slow, and so
	// count against the Finder's Allowance.
	Rationed bool
}

// A Finder finds the winning moves of the parts of one sum.
type Finder struct {
	Meter *meter.Meter
	// Allowance is how many more options rationed judges may be asked about.
	Allowance int64
	// Options are those of the latest position.
	Options Options

	parts []game.Position
}

// Find gives the picker the options of p that win.
func (f *Finder) Find(p game.Position, judge Judge, picker *Picker) error {
	if err := f.List(picker.game, p, judge.Rationed); err != nil {
		return err
	}
	return f.Judge(judge, picker)
}

// List is the first half of Find. It gathers the options of p into f.Options.
func (f *Finder) List(g *game.Game, p game.Position, rationed bool) error {
	budget := int64(math.MaxInt64)
	if rationed {
		budget = listSteps * f.Allowance
	}
	if err := f.Meter.Within(budget, func() error { return f.Options.Gather(g, f.Meter, p) }); err != nil {
		f.Allowance /= 2 // so that many such parts together take little longer than one
		return err
	}
	if rationed {
		if f.Options.Count > f.Allowance {
			return ErrUnlisted
		}
		f.Allowance -= f.Options.Count
	}
	return nil
}

// Judge is the second half of Find.
func (f *Finder) Judge(judge Judge, picker *Picker) error {
	if judge.Period == nil {
		if err := f.Meter.Allows(judgeSteps * float64(f.Options.Count)); err != nil {
			return err
		}
	}
	for run := range f.Options.Runs() {
		judgeRun := f.judgeAll
		if period := judge.Period; period != nil && run.Len()/longRun > period.Preperiod+period.Length {
			judgeRun = f.judgeEnds
		}
		if err := judgeRun(run, judge, picker); err != nil {
			return err
		}
	}
	return nil
}

func (f *Finder) judgeAll(run game.Run, judge Judge, picker *Picker) error {
	for i := run.Start; i < run.End; i++ {
		if _, err := f.judge(run, i, judge, picker); err != nil {
			return err
		}
	}
	return nil
}

// judgeEnds works inwards from both ends of a run, where the largest parts lie.
// Further in than the preperiod the values repeat, so after a whole period without
// a win there is none to come.
func (f *Finder) judgeEnds(run game.Run, judge Judge, picker *Picker) error {
	type end struct{ first, direction int64 }
	for _, from := range []end{{first: run.Start, direction: 1}, {first: run.End - 1, direction: -1}} {
		lastWin := judge.Period.Preperiod
		won := 0
		for k := int64(0); k <= min(run.Len()/2, lastWin+judge.Period.Length) && won <= picker.most; k++ {
			wins, err := f.judge(run, from.first+k*from.direction, judge, picker)
			if err != nil {
				return err
			}
			if wins {
				won++
				lastWin = max(lastWin, k)
			}
		}
	}
	return nil
}

// judge picks option i of a run if it wins.
func (f *Finder) judge(run game.Run, i int64, judge Judge, picker *Picker) (wins bool, err error) {
	f.parts = run.Option(i, f.parts)
	for _, part := range f.parts {
		picker.game.Arrange(part)
	}
	wins, err = judge.Wins(f.parts)
	if err != nil {
		return false, err
	}
	if wins {
		picker.Add(f.parts...)
	}
	return wins, f.Meter.Step(judgeSteps)
}
