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
	"github.com/sprague/sprague/grundy/study/internal/shortest"
)

const (
	// A law is fitted to positions of up to mostFitted heaps, and confirmed on up to mostLength.
	mostLength = 8
	mostFitted = 5
	// leastLength is the fewest heaps that must be reached, for two of them to be held back.
	leastLength = 5
	heldBack    = 2
	// mostInLists is the largest value of a parameter, which can matter only below the length.
	mostInLists = mostLength - 1
)

// A listSample has the positions of a game of any length, or of a family of them, with their values.
type listSample struct {
	detect.Lists
	longest, fitted int
	// reach is the largest heap among the positions of two.
	reach int64
}

// examineLengths finds laws for any number of heaps.
func (a *Analysis) examineLengths(ctx context.Context, g *grundy.Game, most int64, q Question, opt grundy.Options) error {
	opt.Progress = nil
	opt.Effort = cmp.Or(opt.Effort, grundy.DefaultSteps)
	s := &listSample{longest: mostLength, fitted: mostFitted, reach: most}
	s.Parameters = len(q.Vary)
	g, err := s.gather(ctx, g, most, q, opt)
	if err != nil {
		return err
	}
	if err := a.examineOneHeap(ctx, g, s, most, opt); err != nil {
		return err
	}
	// A constant may be a number of heaps, so it counts as met only below the longest length.
	checkedTo := min(s.reach, 2*int64(s.longest-1))
	var laws []*Finding
	for _, content := range a.contents() {
		found, err := s.find(ctx, content, a.Value)
		if err != nil {
			return err
		}
		if found == nil {
			continue
		}
		of := law.Subject{Coordinates: q.Vary, AnyLength: true, Outcomes: content == grundy.Outcomes, Value: a.Value}
		of.Loopy = g.Loopy
		finding := lawFinding(found, of, grundy.Observed, checkedTo)
		if a.repeatsValues(finding) {
			continue
		}
		finding.Text += s.scope(q.Vary)
		noteThreshold(finding, g)
		laws = append(laws, finding)
		a.take(finding, content)
	}
	if len(q.Vary) > 0 {
		a.thresholds = thresholdsOf(g)
	}
	a.vary(q.Vary, 1, mostInLists)
	a.list(laws, nil, a.Table)
	forms := []string{fmt.Sprintf("short formulas in the heaps and their gaps, on up to %d heaps", s.longest)}
	a.noteWhatIsMissing(forms, checkedTo, "With --heaps K, one length may still have a law.")
	return ctx.Err()
}

// examineOneHeap makes the table of single heaps, whose law a formula may then use.
func (a *Analysis) examineOneHeap(
	ctx context.Context, g *grundy.Game, s *listSample, most int64, opt grundy.Options,
) (err error) {
	single := *g
	single.Coordinates = []grundy.Coordinate{{Name: "x1"}}
	opt.Effort /= mostLength
	a.Table, err = grundy.Tabulate(ctx, &single, single.Box(most), grundy.Values, opt)
	if err != nil || s.Parameters > 0 {
		return err
	}
	values, err := newSample(a.Table, grundy.Values)
	if errors.Is(err, errNoNumber) {
		return nil
	}
	if err == nil {
		s.OneHeap, err = detect.Find(ctx, values.Sample)
	}
	return err
}

// gather adds the positions of the game, or else those of each game of the family. It returns the first game.
func (s *listSample) gather(
	ctx context.Context, g *grundy.Game, most int64, q Question, opt grundy.Options,
) (*grundy.Game, error) {
	if len(q.Vary) == 0 {
		return g, s.add(ctx, g, nil, most, opt)
	}
	for range q.Vary {
		opt.Effort /= mostInLists
	}
	opt.Effort *= 2
	var first *grundy.Game
	var fault error
	err := eachVector(len(q.Vary), mostInLists, func(values []int64) error {
		if slices.Min(values) == 0 {
			return nil
		}
		member, err := q.Member(values)
		if err != nil {
			fault = err
			return nil
		}
		first = cmp.Or(first, member)
		return s.add(ctx, member, values, most, opt)
	})
	if first == nil {
		return nil, fault
	}
	return first, err
}

// add solves the small positions of each length. The head gets the first half of the shorter ones.
func (s *listSample) add(ctx context.Context, g *grundy.Game, parameters []int64, most int64, opt grundy.Options) error {
	solver := newListSolver(g, opt)
	var byLength [][]shortest.Point
	for length := 1; length <= mostLength; length++ {
		points, err := solver.ofLength(ctx, length, most)
		if err != nil {
			return err
		}
		if length == 2 && len(points) > 0 {
			s.reach = min(s.reach, slices.Max(points[len(points)-1].List))
		}
		byLength = append(byLength, points)
	}
	longest := len(byLength)
	for longest > 0 && len(byLength[longest-1]) < 2 {
		longest--
	}
	s.longest = min(s.longest, longest)
	s.fitted = min(s.fitted, longest-heldBack)
	isSmall := len(parameters) == 0 || slices.Max(parameters) <= mostInLists/2
	for i, points := range byLength {
		for j := range points {
			points[j].Args = parameters
		}
		fitted := 0
		if isSmall && i < s.fitted {
			fitted = len(points) / 2
		}
		s.Head = append(s.Head, points[:fitted]...)
		s.Rest = append(s.Rest, points[fitted:]...)
	}
	return nil
}

func (s *listSample) find(ctx context.Context, content grundy.Content, value int64) (law.Law, error) {
	if s.longest < leastLength {
		return nil, nil
	}
	lists := s.Lists
	lists.Outcomes = content == grundy.Outcomes
	for _, points := range []*[]shortest.Point{&lists.Head, &lists.Rest} {
		*points = slices.Clone(*points)
		for i, p := range *points {
			entry, err := entryFor(p.Entry, content, value)
			if err != nil && content == grundy.Values { // some are infinite
				return nil, nil
			}
			if err != nil {
				return nil, err
			}
			(*points)[i].Entry = entry
		}
	}
	return detect.FindInLists(ctx, lists)
}

func (s *listSample) scope(parameters []string) string {
	text := fmt.Sprintf(" It was fitted to positions of up to %d heaps, and held for up to %d", s.fitted, s.longest)
	if len(parameters) > 0 {
		text += fmt.Sprintf(", with %s = 1..%d", strings.Join(parameters, ", "), mostInLists)
	}
	return text + "."
}
