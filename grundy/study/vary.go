package study

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/grundy/internal/law"
	"github.com/sprague/sprague/grundy/study/internal/detect"
)

// MostVaried is the most parameters that a law is found in.
const MostVaried = 3

// variedRange gives the values that each of so many parameters takes. The law is fitted from usual on,
// since the first games of a family often differ from the rest.
func variedRange(parameters int) (usual, largest int64) {
	return []int64{4, 1, 1}[parameters-1], []int64{48, 17, 9}[parameters-1]
}

// eachVector visits the lists of so many numbers from 0 to largest, until visit fails.
func eachVector(length int, largest int64, visit func(values []int64) error) error {
	values := make([]int64, length)
	for {
		if err := visit(slices.Clone(values)); err != nil {
			return err
		}
		last := length - 1
		for ; last >= 0 && values[last] == largest; last-- {
			values[last] = 0
		}
		if last < 0 {
			return nil
		}
		values[last]++
	}
}

// variedGames has the tables of the games of a question.
type variedGames struct {
	names          []string
	usual, largest int64
	members        []familyMember
	// hasIdle says that some games were left out, as they have no move.
	hasIdle bool
}

type familyMember struct {
	values []int64
	table  *grundy.Table
}

// examineFamily finds laws in the free coordinates and the parameters together.
func (a *Analysis) examineFamily(ctx context.Context, box grundy.Box, q Question, opt grundy.Options) error {
	f, err := tabulateFamily(ctx, box, q, opt)
	if err != nil {
		return err
	}
	first := slices.IndexFunc(f.members, func(m familyMember) bool { return slices.Min(m.values) >= f.usual })
	a.Table = f.members[max(first, 0)].table
	a.thresholds = thresholdsOf(a.Table.Game)
	checkedTo := min(f.largest, reach(a.Table.Box))
	least := int64(0)
	var laws []*Finding
	for _, content := range a.contents() {
		found, from, err := f.find(ctx, content, a.Value, a.Grundy != nil)
		if err != nil {
			return err
		}
		if found == nil {
			continue
		}
		finding := lawFinding(found, f.subject(content, a.Value), grundy.Observed, checkedTo)
		if a.repeatsValues(finding) {
			continue
		}
		least = max(least, from)
		finding.Text += f.scope(from)
		noteThreshold(finding, a.Table.Game)
		laws = append(laws, finding)
		a.take(finding, content)
	}
	a.vary(q.Vary, least, f.largest)
	a.list(laws, nil, a.Table)
	forms := detect.Forms(len(box.Free())+len(q.Vary), len(q.Vary))
	a.noteWhatIsMissing(forms, checkedTo, "Without --vary, one game may still have a law.")
	return ctx.Err()
}

// contents lists what laws are wanted of.
func (a *Analysis) contents() []grundy.Content {
	if a.Value > 0 {
		return []grundy.Content{grundy.Outcomes}
	}
	return []grundy.Content{grundy.Values, grundy.Outcomes}
}

// repeatsValues reports whether a law of the outcomes would tell a reader no more than that of the values.
func (a *Analysis) repeatsValues(outcomes *Finding) bool {
	if a.Grundy == nil {
		return false
	}
	_, value, _ := strings.Cut(a.Grundy.Formula, " = ")
	return strings.Contains(outcomes.Formula, value) || 2*len(outcomes.Formula) > len(a.Grundy.Formula)
}

// take makes a finding the law to go by for its content.
func (a *Analysis) take(found *Finding, content grundy.Content) {
	switch {
	case a.Value > 0:
		a.HasValue = found
	case content == grundy.Values:
		a.Grundy, a.Losing = found, found
	default:
		a.Losing = found
	}
}

func (a *Analysis) vary(names []string, least, largest int64) {
	for _, name := range names {
		a.Varied = append(a.Varied, grundy.Range{Name: name, Min: least, Max: largest})
	}
}

// thresholdsOf is never nil.
func thresholdsOf(g *grundy.Game) func(tested int64) []grundy.Threshold {
	if g.Thresholds == nil {
		return func(int64) []grundy.Threshold { return nil }
	}
	return g.Thresholds
}

// tabulateFamily passes over the games that are faulty or have no move, unless all are.
func tabulateFamily(ctx context.Context, box grundy.Box, q Question, opt grundy.Options) (*variedGames, error) {
	f := &variedGames{names: q.Vary}
	f.usual, f.largest = variedRange(len(q.Vary))
	whole := slices.Clone(box)
	games := int64(1)
	for _, name := range q.Vary {
		whole = append(whole, grundy.Range{Name: name, Max: f.largest})
		games *= f.largest + 1
	}
	if err := checkMemory(whole, opt); err != nil {
		return nil, err
	}
	if opt.Effort > 0 {
		opt.Effort = max(opt.Effort/games, 1)
	}
	opt.Progress = nil
	fault := errors.New("no game of the family has a move")
	err := eachVector(len(q.Vary), f.largest, func(values []int64) error {
		t, err := tabulateMember(ctx, box, q, values, opt)
		if _, isLimit := errors.AsType[*grundy.LimitError](err); isLimit {
			return err
		}
		switch {
		case err != nil:
			fault = err
		case isIdle(t):
			f.hasIdle = f.hasIdle || slices.Min(values) >= f.usual
		default:
			f.members = append(f.members, familyMember{values: values, table: t})
		}
		return ctx.Err()
	})
	if err == nil && len(f.members) == 0 {
		return nil, fault
	}
	return f, err
}

func tabulateMember(
	ctx context.Context, box grundy.Box, q Question, values []int64, opt grundy.Options,
) (*grundy.Table, error) {
	g, err := q.Member(values)
	if err != nil {
		return nil, err
	}
	return grundy.Tabulate(ctx, g, box, grundy.Values, forValues(g, opt))
}

// isIdle reports whether every position of a table has the value of one without a move.
func isIdle(t *grundy.Table) bool {
	var ended int64
	if t.Game.Misere {
		ended = 1
	}
	isIdle := true
	err := t.Each(func(_ grundy.Position, value int64) bool {
		isIdle = value == ended
		return isIdle
	})
	return isIdle && err == nil
}

func (f *variedGames) subject(content grundy.Content, value int64) law.Subject {
	subject := subjectOf(f.members[0].table, content)
	subject.Coordinates = append(subject.Coordinates, f.names...)
	subject.Value = value
	return subject
}

// find gives a law, which may be nil, and the least value of the parameters from which it holds.
func (f *variedGames) find(ctx context.Context, content grundy.Content, value int64, brief bool) (law.Law, int64, error) {
	s, err := f.sample(content, value, f.usual)
	if content == grundy.Values && errors.Is(err, errNoNumber) {
		return nil, 0, nil
	}
	if err != nil {
		return nil, 0, err
	}
	s.Brief = brief
	found, err := detect.Find(ctx, s)
	if found == nil || err != nil {
		return nil, 0, err
	}
	least := f.usual
	for ; least > 0; least-- {
		hasLess := slices.ContainsFunc(f.members, func(m familyMember) bool { return slices.Min(m.values) == least-1 })
		s, err := f.sample(content, value, least-1)
		if errors.Is(err, errNoNumber) {
			return found, least, nil
		}
		if err != nil {
			return nil, 0, err
		}
		if holds, err := detect.Obeys(ctx, s, found); !hasLess || !holds || err != nil {
			return found, least, err
		}
	}
	return found, least, nil
}

// sample lays the tables side by side, but for those with a parameter below least.
func (f *variedGames) sample(content grundy.Content, value, least int64) (*detect.Sample, error) {
	free := f.members[0].table.Box.Free()
	sizes := make([]int64, len(free))
	for _, m := range f.members {
		for i, c := range free {
			sizes[i] = max(sizes[i], m.table.Box[c].Max+1)
		}
	}
	s := detect.NewSample(append(sizes, slices.Repeat([]int64{f.largest + 1}, len(f.names))...), content == grundy.Outcomes)
	s.Parameters = len(f.names)
	for _, m := range f.members {
		if slices.Min(m.values) < least {
			continue
		}
		position := append(make([]int64, len(free)), m.values...)
		var fault error
		err := m.table.Each(func(p grundy.Position, entry int64) bool {
			for i, c := range free {
				position[i] = p[c]
			}
			entry, fault = entryFor(entry, content, value)
			s.Set(position, entry)
			return fault == nil
		})
		if err := cmp.Or(err, fault); err != nil {
			return nil, err
		}
	}
	return s, nil
}

// scope says for which games a law was seen to hold.
func (f *variedGames) scope(least int64) string {
	text := fmt.Sprintf(" It held for %s = %d..%d", strings.Join(f.names, ", "), least, f.largest)
	if f.hasIdle {
		text += ", where the game has a move"
	}
	return text + "."
}
