package study

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"math"
	"slices"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/grundy/internal/law"
	"github.com/sprague/sprague/grundy/study/internal/detect"
)

// An Analysis is all that was found in a game's table.
type Analysis struct {
	// Table holds the values that were examined. Where several were, it is the first.
	Table    *grundy.Table
	Findings []Finding
	// Grundy is the law of the values, and Losing a law that is 0 exactly at the
	// losing positions. Either may be nil; Losing is set if Grundy is.
	Grundy, Losing *Finding
	Period         grundy.Period
	Lines          []Line

	// Value is that of the question. If it is positive, HasValue takes the place of Grundy and
	// Losing: it is nil, or a law that is 0 exactly at the positions of that value.
	Value    int64
	HasValue *Finding
	// AnyLength says that the laws read a list of heaps, and not the coordinates of the table.
	AnyLength bool
	// Varied has the parameters that the laws take after the position. Min is the least value for
	// which they hold, and Max the largest that was tried.
	Varied []grundy.Range

	// thresholds is set where there are parameters. Its game is the one with the least.
	thresholds func(tested int64) []grundy.Threshold
}

// A Question says what to find a law of. The zero value asks about one game's values and losing positions.
type Question struct {
	// Value, if positive, asks about the positions of that value instead.
	Value int64
	// Vary names up to three parameters, in which the law is to be found too.
	Vary []string
	// Member makes the game for some values of those. A game that it fails to make is passed over.
	Member func(values []int64) (*grundy.Game, error)
}

// Analyze looks for the laws of a game in the table of a box, from the moves
// alone. The ranges that are free start at 0; opt.Effort may shorten them.
//
// A law that is not an automaton or a theorem's was fitted to the start of the
// table, and holds at every position of the rest, which is at least seven times as
// large. It is observed, unless a brief attempt of the prover proves it.
//
// For a game of any length that has no Coordinates, the box has one range, for all its heaps. The law
// is then fitted to short positions, and holds for longer ones.
func Analyze(ctx context.Context, g *grundy.Game, box grundy.Box, opt grundy.Options) (*Analysis, error) {
	return Investigate(ctx, g, box, Question{}, opt)
}

// Investigate is Analyze for any question. With parameters, the box is that of each game, and they
// share opt.Effort.
func Investigate(
	ctx context.Context, g *grundy.Game, box grundy.Box, q Question, opt grundy.Options,
) (*Analysis, error) {
	free := box.Free()
	switch {
	case len(free) == 0:
		return nil, errors.New("there is nothing to analyze in one position: give a range")
	case q.Value < 0:
		return nil, fmt.Errorf("no position has the value %d", q.Value)
	case len(q.Vary) > MostVaried || len(q.Vary) > 0 && q.Member == nil:
		return nil, fmt.Errorf("a law is found in at most %d parameters, and needs a way to make their games", MostVaried)
	}
	box = slices.Clone(box)
	for _, c := range free {
		box[c].Min = 0
	}
	opt.Checkpoint = ""
	if opt.Memory <= 0 {
		opt.Memory = grundy.DefaultMemory()
	}
	a := &Analysis{Value: q.Value, AnyLength: g != nil && g.AnyLength && g.Heaps() == 0}
	var err error
	switch {
	case a.AnyLength:
		err = a.examineLengths(ctx, g, box[0].Max, q, opt)
	case len(q.Vary) > 0:
		err = a.examineFamily(ctx, box, q, opt)
	default:
		err = a.examine(ctx, g, box, opt)
	}
	if err != nil {
		return nil, err
	}
	return a, nil
}

// examine is for one game with a fixed number of heaps.
func (a *Analysis) examine(ctx context.Context, g *grundy.Game, box grundy.Box, opt grundy.Options) (err error) {
	if err := checkMemory(box, opt); err != nil {
		return err
	}
	a.Table, err = grundy.Tabulate(ctx, g, box, grundy.Values, forValues(g, opt))
	if err != nil {
		return err
	}
	if g.Loopy {
		isPlain, err := hasOnlyNumbers(a.Table)
		if err != nil {
			return err
		}
		if !isPlain {
			return a.examineLoopy(ctx, box, opt)
		}
	}
	if a.Value > 0 {
		err = a.findLawOfValue(ctx, box, opt)
	} else {
		err = a.findLaws(ctx, box, opt)
	}
	if err != nil {
		return err
	}
	plain, err := a.facts()
	a.Findings = append(a.Findings, plain...)
	return err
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
		a.Lines, err = measureLines(ctx, outcomes, opt)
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
	outcomeLaws = slices.DeleteFunc(outcomeLaws, a.isHarderThanValues)
	a.Losing = cmp.Or(cmp.Or(outcomeLaws...), a.Grundy)
	if a.Grundy == nil {
		if err := a.noteSum(); err != nil {
			return err
		}
	}
	a.list(slices.Concat(valueLaws, outcomeLaws), a.Losing, outcomes)
	a.noteWhatIsMissing(detect.Forms(len(box.Free()), 0), reach(a.Table.Box), a.adviceOnSize(opt))
	return ctx.Err()
}

// isHarderThanValues reports whether a law of the outcomes is far longer than that of the values, and no surer.
func (a *Analysis) isHarderThanValues(outcomes *Finding) bool {
	const readable = 200 // bytes
	if a.Grundy == nil || a.Grundy.isAutomaton() || a.Grundy.Basis != outcomes.Basis && outcomes.Basis == grundy.Proved {
		return false
	}
	return len(outcomes.Formula) > max(readable, 2*len(a.Grundy.Formula))
}

// findLawOfValue is findLaws for the positions of one value.
func (a *Analysis) findLawOfValue(ctx context.Context, box grundy.Box, opt grundy.Options) error {
	marked, err := a.Table.OfValue(a.Value)
	if err != nil {
		return err
	}
	if len(marked.Box.Free()) == 2 {
		a.Lines, err = FindLines(marked)
		if err != nil {
			return err
		}
	}
	laws, err := a.lawsOf(ctx, marked, grundy.Outcomes, box, opt)
	if err != nil {
		return err
	}
	a.HasValue = cmp.Or(laws...)
	a.list(laws, a.HasValue, marked)
	a.noteWhatIsMissing(detect.Forms(len(box.Free()), 0), reach(a.Table.Box), a.adviceOnSize(opt))
	return ctx.Err()
}

// list adds the laws, and the lines of a table unless the law of its outcomes says more.
func (a *Analysis) list(laws []*Finding, ofOutcomes *Finding, t *grundy.Table) {
	var automata []Finding // which come last, as they tell a reader least
	for _, found := range laws {
		if found.isAutomaton() {
			automata = append(automata, *found)
		} else {
			a.Findings = append(a.Findings, *found)
		}
	}
	isShort := ofOutcomes != nil && !ofOutcomes.isAutomaton()
	if isShort && ofOutcomes.Basis == grundy.Proved {
		markLinesOf(ofOutcomes.typed, a.Lines)
	}
	if !isShort && len(a.Lines) > 0 {
		a.Findings = append(a.Findings, linesFinding(a.Lines, t))
	}
	a.Findings = append(a.Findings, automata...)
}

// noteSum says so if the game is a sum of its coordinates, though their values have no law.
func (a *Analysis) noteSum() error {
	if len(a.Table.Box.Free()) < 2 {
		return nil
	}
	s, err := newSample(a.Table, grundy.Values)
	if err == nil && detect.IsSum(s.Sample) {
		const text = "The game is a sum of its coordinates: a value is the xor of one for each."
		sum := Finding{Kind: string(law.KindSum), Text: text, Basis: grundy.Observed, CheckedTo: s.Reach()}
		a.Findings = append(a.Findings, sum)
	}
	return err
}

// outcomeTable is the table of values, unless that fell short of the box and a
// kernel for outcomes alone may reach further.
func (a *Analysis) outcomeTable(ctx context.Context, box grundy.Box, opt grundy.Options) (*grundy.Table, error) {
	if len(box.Free()) <= 2 && reach(a.Table.Box) < reach(box) && hasKernel(a.Table.Game) && !a.Table.Game.Loopy {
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
	s, err := newSample(t, content)
	if err != nil {
		return nil, err
	}
	proved, err := a.provedLaw(ctx, s, box, opt)
	if proved != nil || err != nil {
		return []*Finding{proved}, err
	}
	s.Edges = exactEdges(a.Lines)
	s.Brief = a.Grundy != nil && !a.Grundy.isAutomaton()
	s.Beyond = newOracle(ctx, t, content, opt)
	if s.Closed, err = closedRanges(t); err != nil {
		return nil, err
	}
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
