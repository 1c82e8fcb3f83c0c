package study

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/grundy/study/internal/detect"
)

// An Analysis is all that was found in a game's table.
type Analysis struct {
	// Table holds the values that were examined.
	Table    *grundy.Table
	Findings []Finding
	// Grundy is the law of the values, and Losing a law that is 0 exactly at the
	// losing positions. Either may be nil; Losing is set if Grundy is.
	Grundy, Losing *Finding
	Period         grundy.Period
	Lines          []Line
}

// Analyze looks for the laws of a game in the table of a box, from the moves
// alone. The ranges that are free start at 0; opt.Effort may shorten them.
//
// A law that is not an automaton or a theorem's was fitted to the start of the
// table, and holds at every position of the rest, which is at least seven times as
// large. It is observed, unless a brief attempt of the prover proves it.
func Analyze(ctx context.Context, g *grundy.Game, box grundy.Box, opt grundy.Options) (*Analysis, error) {
	free := box.Free()
	if len(free) == 0 {
		return nil, errors.New("there is nothing to analyze in one position: give a range")
	}
	box = slices.Clone(box)
	for _, c := range free {
		box[c].Min = 0
	}
	opt.Checkpoint = ""
	if opt.Memory <= 0 {
		opt.Memory = grundy.DefaultMemory()
	}
	if err := checkMemory(box, opt); err != nil {
		return nil, err
	}
	table, err := grundy.Tabulate(ctx, g, box, grundy.Values, forValues(g, opt))
	if err != nil {
		return nil, err
	}

	a := &Analysis{Table: table}
	if err := a.findLaws(ctx, box, opt); err != nil {
		return nil, err
	}
	plain, err := facts(table)
	a.Findings = append(a.Findings, plain...)
	return a, err
}

// forValues gives a game without a kernel the effort of two tables, as its table of
// values must also serve for its outcomes.
func forValues(g *grundy.Game, opt grundy.Options) grundy.Options {
	if g != nil && !hasKernel(g) {
		opt.Effort = 2 * min(opt.Effort, math.MaxInt64/4)
	}
	return opt
}

const (
	// bytesPerPosition allows for eight copies of an entry: two tables, their
	// samples, and what the detectors work on.
	bytesPerPosition = 64
	// modestBytes is what any machine can spare. A box that needs no more is not
	// refused when opt.Effort is set, since that may shorten it anyway.
	modestBytes = 1 << 28
)

func checkMemory(box grundy.Box, opt grundy.Options) error {
	need := float64(bytesPerPosition)
	for _, r := range box {
		need *= float64(r.Max-r.Min) + 1
	}
	if need <= float64(opt.Memory) || (opt.Effort != 0 && need <= modestBytes) {
		return nil
	}
	reason := fmt.Sprintf("analyzing %v needs about %.3g bytes of memory, and %d are allowed", box, need, opt.Memory)
	return &grundy.LimitError{Limit: "memory", Reason: reason}
}

// findLaws adds the laws of the values and of the outcomes, or says that there
// are none.
func (a *Analysis) findLaws(ctx context.Context, box grundy.Box, opt grundy.Options) error {
	outcomes, err := a.outcomeTable(ctx, box, opt)
	if err != nil {
		return err
	}
	if len(box.Free()) == 2 {
		a.Lines, err = MeasureLines(ctx, outcomes, opt)
		if err != nil {
			return err
		}
	}
	valueLaws, err := a.lawsOf(ctx, a.Table, grundy.Values, box, opt)
	if err != nil {
		return err
	}
	a.Grundy = cmp.Or(valueLaws...)
	outcomeLaws, err := a.lawsOf(ctx, outcomes, grundy.Outcomes, box, opt)
	if err != nil {
		return err
	}
	a.Losing = cmp.Or(cmp.Or(outcomeLaws...), a.Grundy)
	var automata []Finding // which come last, as they tell a reader least
	for _, found := range slices.Concat(valueLaws, outcomeLaws) {
		if found.isAutomaton() {
			automata = append(automata, *found)
		} else {
			a.Findings = append(a.Findings, *found)
		}
	}
	isShort := a.Losing != nil && !a.Losing.isAutomaton()
	if isShort && a.Losing.Basis == grundy.Proved {
		markLinesOf(a.Losing.typed, a.Lines)
	}
	if !isShort && len(a.Lines) > 0 {
		a.Findings = append(a.Findings, linesFinding(a.Lines, outcomes.Box))
	}
	a.Findings = append(a.Findings, automata...)
	switch {
	case a.Losing == nil && !detect.Takes(len(box.Free())):
		a.addNone("Laws are found in one or two coordinates only: give each of the others a single value.")
	case a.Losing == nil:
		a.addNone("No exact law was found, for the values or for the losing positions.")
	case a.Grundy == nil:
		a.addNone("No law was found for the values.")
	}
	return ctx.Err()
}

// outcomeTable is the table of values, unless that fell short of the box and a
// kernel for outcomes alone may reach further.
func (a *Analysis) outcomeTable(ctx context.Context, box grundy.Box, opt grundy.Options) (*grundy.Table, error) {
	if detect.Takes(len(box.Free())) && reach(a.Table.Box) < reach(box) && hasKernel(a.Table.Game) {
		return grundy.Tabulate(ctx, a.Table.Game, box, grundy.Outcomes, opt)
	}
	return a.Table, nil
}

// lawsOf finds a proved law of a table's values or outcomes, or else an observed
// one and an automaton, or either, or none. The first is the one to go by.
func (a *Analysis) lawsOf(
	ctx context.Context, t *grundy.Table, content grundy.Content, box grundy.Box, opt grundy.Options,
) ([]*Finding, error) {
	if len(t.Box.Free()) == 0 { // the effort allowed one position only
		return nil, nil
	}
	// An automaton for the outcomes would add nothing to proved values.
	hasValues := a.Grundy != nil && a.Grundy.Basis == grundy.Proved
	if !detect.Takes(len(box.Free())) {
		if hasValues {
			return nil, nil
		}
		return certify(ctx, t, subjectOf(t.Box, content), nil, reach(t.Box), opt)
	}
	s, err := newSample(t, content)
	if err != nil {
		return nil, err
	}
	proved, err := a.provedLaw(ctx, s, box, opt)
	if proved != nil || err != nil {
		return []*Finding{proved}, err
	}
	s.Edges = exactEdges(a.Lines)
	observed, err := detect.Find(ctx, s.Sample)
	if err != nil || observed == nil && hasValues {
		return nil, err
	}
	if observed != nil {
		if proved := a.provedFurtherOut(ctx, s, box, opt); proved != nil {
			return []*Finding{proved}, nil
		}
	}
	return certify(ctx, t, s.subject, observed, s.Reach(), opt)
}

// noteThreshold says in an observed law what its table never met.
func noteThreshold(found *Finding, g *grundy.Game) {
	if g.Thresholds == nil {
		return
	}
	if unmet := g.Thresholds(found.CheckedTo); len(unmet) > 0 {
		found.Untested = unmet[0].What
		found.Text += " The table never met " + found.Untested + ", so this may fail further out."
	}
}

func (a *Analysis) addNone(text string) {
	none := Finding{Kind: "none", Text: text, Basis: grundy.Observed, CheckedTo: reach(a.Table.Box)}
	a.Findings = append(a.Findings, none)
}
