package study

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/grundy/formula"
	"github.com/sprague/sprague/grundy/internal/repeat"
	"github.com/sprague/sprague/grundy/shape"
)

// A Finding is one thing that a table shows.
type Finding struct {
	// Kind is period, finite, recurrence, digits, beatty or cone for a law;
	// lines for positions that only stay near lines; none where no law was
	// found; and largest, first, counts, density or terms for a plain fact.
	Kind string
	// Text is a sentence, and Formula the same in symbols, for a law.
	Text, Formula string
	Basis         grundy.Basis
	CheckedTo     int64
	// Law, if set, is the formula as a function of the free coordinates.
	Law formula.Func
}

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
// A law that is not proved was fitted to the start of the table, and holds at
// every position of the rest, which is at least seven times as large.
func Analyze(ctx context.Context, g *grundy.Game, box grundy.Box, opt grundy.Options) (a *Analysis, err error) {
	if box = slices.Clone(box); len(box.Free()) == 0 {
		return nil, errors.New("there is nothing to analyze in one position: give a range")
	}
	for _, c := range box.Free() {
		box[c].Min = 0
	}
	if opt.Memory <= 0 {
		opt.Memory = grundy.DefaultMemory()
	}
	need := 64.0 // bytes for each position
	for _, r := range box {
		need *= float64(r.Max-r.Min) + 1
	}
	if need > float64(opt.Memory) && (opt.Effort == 0 || need > 1<<28) {
		return nil, &grundy.LimitError{Limit: "memory", Reason: fmt.Sprintf("analyzing %v needs about %.3g bytes of memory, and %d are allowed", box, need, opt.Memory)}
	}
	a, opt.Checkpoint = &Analysis{}, ""
	if a.Table, err = grundy.Tabulate(ctx, g, box, grundy.Values, opt); err != nil {
		return nil, err
	}
	if len(box.Free()) <= 2 {
		if err := a.findLaws(ctx, box, opt); err != nil {
			return nil, err
		}
	}
	switch n := reach(a.Table.Box); {
	case len(box.Free()) > 2:
		a.Findings = []Finding{{Kind: "none", Text: "Laws are sought in one or two coordinates: fix the others.", Basis: grundy.Observed, CheckedTo: n}}
	case a.Losing == nil:
		a.Findings = append(a.Findings, Finding{Kind: "none", Text: "No exact law was found, for the values or for the losing positions.", Basis: grundy.Observed, CheckedTo: n})
	case a.Grundy == nil:
		a.Findings = append(a.Findings, Finding{Kind: "none", Text: "No law was found for the values.", Basis: grundy.Observed, CheckedTo: n})
	}
	plain, err := facts(a.Table)
	a.Findings = append(a.Findings, plain...)
	return a, err
}

func (a *Analysis) findLaws(ctx context.Context, box grundy.Box, opt grundy.Options) (err error) {
	g, outcomes := a.Table.Game, a.Table
	// Outcomes alone often reach much further than values.
	if reach(a.Table.Box) < reach(box) && hasKernel(g) {
		if outcomes, err = grundy.Tabulate(ctx, g, box, grundy.Outcomes, opt); err != nil {
			return err
		}
	}
	if len(box.Free()) == 2 {
		if a.Lines, err = FindLines(outcomes); err != nil {
			return err
		}
	}
	for content, t := range []*grundy.Table{a.Table, outcomes} {
		s, err := newSample(t, content == 1)
		if err != nil {
			return err
		}
		found, err := a.provedLaw(ctx, s, box, grundy.Content(content), opt)
		if err != nil {
			return err
		} else if found == nil {
			found = observedLaw(ctx, s, a.Lines)
		}
		if a.Losing = a.Grundy; found != nil {
			if a.Losing, a.Findings = found, append(a.Findings, *found); content == 0 {
				a.Grundy = found
			}
		}
	}
	if a.Losing == nil && len(a.Lines) > 0 {
		a.Findings = append(a.Findings, nearLines(a.Lines, outcomes.Box))
	}
	return ctx.Err()
}

// provedLaw is the period, if a theorem proves one.
func (a *Analysis) provedLaw(ctx context.Context, s *sample, box grundy.Box, content grundy.Content, opt grundy.Options) (*Finding, error) {
	g := a.Table.Game
	if len(g.Coordinates) > 1 || !hasKernel(g) || opt.Reference {
		return nil, nil
	}
	p, err := grundy.FindPeriod(ctx, g, box, content, opt)
	if content == grundy.Values {
		a.Period = p
	}
	if err != nil || p.Basis != grundy.Proved {
		return nil, err
	}
	c := cycle{Arithmetic: repeat.Arithmetic{Period: int(p.Length), Start: int(p.Preperiod), Saltus: p.Saltus}}
	if end := p.Preperiod + p.Length; end <= int64(len(s.entries)) {
		c.terms = s.entries[:end]
		found := c.law(s)
		return &Finding{found.kind, found.text + " Proof: " + p.Theorem + ".", found.short, grundy.Proved, p.CheckedTo, found.f}, nil
	}
	return nil, nil
}

// observedLaw is the shortest law that fits the head of a sample and that the
// whole sample obeys.
func observedLaw(ctx context.Context, s *sample, lines []Line) *Finding {
	head := s.head()
	if len(head.entries) < 8 || slices.Max(head.entries) < 0 {
		return nil
	}
	laws := slices.Concat(periodicLaws(head), featureLaws(head), recurrenceLaws(head), beattyLaws(head), coneLaws(head, lines), digitLaws(head))
	slices.SortStableFunc(laws, func(a, b law) int { return a.length - b.length })
	for _, l := range laws {
		if ctx.Err() == nil && s.obeys(l.f) {
			return &Finding{l.kind, l.text, l.short, grundy.Observed, slices.Min(s.size[:len(s.names)]) - 1, l.f}
		}
	}
	return nil
}

func nearLines(lines []Line, box grundy.Box) Finding {
	var equations []string
	free, farthest := box.Free(), 0.0
	for _, l := range lines {
		equations, farthest = append(equations, l.Equation(box[free[0]].Name, box[free[1]].Name)), max(farthest, l.Distance)
	}
	text := fmt.Sprintf("Off the axes, the losing positions stay near %s: the largest distance is %.3g.", strings.Join(equations, " and "), farthest)
	if lines[0].Edge {
		text = "The losing positions seem to fill cones, bounded by " + strings.Join(equations, " and ") + "."
	}
	return Finding{Kind: "lines", Text: text, Basis: grundy.Observed, CheckedTo: reach(box)}
}

// Claim gives the laws as a claim about the positions whose fixed coordinates
// are those of the table.
func (a *Analysis) Claim() (c grundy.Claim) {
	g, box := a.Table.Game, a.Table.Box
	want := g.Position(make([]int64, g.Heaps())...)
	var places []int
	for _, r := range box {
		i := slices.IndexFunc(g.Coordinates, func(c grundy.Coordinate) bool { return c.Name == r.Name })
		if want[i] = r.Min; r.Min < r.Max {
			places, want[i] = append(places, i), -1
		}
	}
	c.Covers = func(p grundy.Position) bool {
		return slices.EqualFunc(p, want, func(x, fixed int64) bool { return x == fixed || fixed < 0 && x <= formula.Reach+formula.Reach/100 })
	}
	eval := func(f *Finding, p grundy.Position) int64 { return f.Law.Eval(p[places[0]], p[places[len(places)-1]]) }
	if a.Grundy != nil {
		c.Grundy = func(p grundy.Position) (int64, error) { return eval(a.Grundy, p), nil }
	} else if a.Losing != nil {
		c.Losing = func(p grundy.Position) (bool, error) { return eval(a.Losing, p) == 0, nil }
	}
	return c
}

func hasKernel(g *grundy.Game) bool {
	_, rows := g.Shape.(shape.Rows)
	return g.Shape != nil && !rows
}
