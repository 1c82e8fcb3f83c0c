package request

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"

	"github.com/sprague/sprague/cmd/internal/position"
	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/grundy/study"
	"github.com/sprague/sprague/rules"
)

// smallParameter is the largest whose game is analyzed on its own before its family is.
const smallParameter = 100

// A guesser gives a solver the law that an analysis finds: that of the game, or that of its family.
type guesser struct {
	request Request
	reader  *position.Reader
	// families has the analysis of each family that has been asked about.
	families map[familyKey]*study.Analysis
	// isGuessed has the rules of the games so far.
	isGuessed map[*rules.Rule]bool
}

type familyKey struct {
	rule *rules.Rule
	// params has the names of the varied parameters, and the values of the others.
	params string
}

func (r Request) newGuesser(reader *position.Reader) *guesser {
	return &guesser{
		request:   r,
		reader:    reader,
		families:  map[familyKey]*study.Analysis{},
		isGuessed: map[*rules.Rule]bool{},
	}
}

// guess may find no law. The family comes first where a parameter is large, or differs from part to part.
func (s *guesser) guess(ctx context.Context, g *grundy.Game) (law grundy.Claim, checkedTo int64, err error) {
	origin, ok := s.reader.Origin(g)
	if !ok {
		return s.ofGame(ctx, g)
	}
	names, values, err := varied(origin)
	if err != nil {
		return grundy.Claim{}, 0, err
	}
	isLater := s.isGuessed[origin.Rule]
	s.isGuessed[origin.Rule] = true
	if len(names) == 0 || len(names) > study.MostVaried {
		return s.ofGame(ctx, g)
	}
	ofFamily := func(ctx context.Context, g *grundy.Game) (grundy.Claim, int64, error) {
		return s.ofFamily(ctx, g, origin, names, values)
	}
	first, second := s.ofGame, ofFamily
	if isLater || slices.Max(values) > smallParameter {
		first, second = second, first
	}
	law, checkedTo, err = first(ctx, g)
	if err != nil || isUsable(law, g, checkedTo) {
		return law, checkedTo, err
	}
	other, otherCheckedTo, err := second(ctx, g)
	if err != nil || isStated(other) {
		return other, otherCheckedTo, err
	}
	return law, checkedTo, nil
}

func isStated(law grundy.Claim) bool { return law.Grundy != nil || law.Losing != nil }

// isUsable reports whether there is a law, whose table has met all of the rule.
func isUsable(law grundy.Claim, g *grundy.Game, checkedTo int64) bool {
	if law.Thresholds != nil {
		return isStated(law) && len(law.Thresholds(checkedTo)) == 0
	}
	_, hasUnmet := firstUnmet(g, checkedTo)
	return isStated(law) && !hasUnmet
}

// varied lists the parameters that a law should take: the numbers that were set, and any large ones.
func varied(origin position.Origin) (names []string, values []int64, err error) {
	numbers, err := origin.Rule.Numbers(origin.Settings)
	for _, name := range slices.Sorted(maps.Keys(numbers)) {
		_, isSet := origin.Settings.Params[name]
		if value := numbers[name]; value >= 0 && (isSet || value > smallParameter) {
			names = append(names, name)
			values = append(values, value)
		}
	}
	return names, values, err
}

func (s *guesser) ofGame(ctx context.Context, g *grundy.Game) (grundy.Claim, int64, error) {
	found, err := s.request.investigate(ctx, g, study.Question{})
	if err != nil || found.Losing == nil {
		return grundy.Claim{}, 0, err
	}
	return found.Claim(), cmp.Or(found.Grundy, found.Losing).CheckedTo, nil
}

func (s *guesser) ofFamily(
	ctx context.Context, g *grundy.Game, origin position.Origin, names []string, values []int64,
) (grundy.Claim, int64, error) {
	general := withValues(origin, names, make([]int64, len(names)))
	key := familyKey{rule: origin.Rule, params: fmt.Sprint(names, general.Settings.Params)}
	found, isKnown := s.families[key]
	if !isKnown {
		// The other games may be faulty or slow, which says nothing against this one.
		found, _ = s.request.investigate(ctx, g, study.Question{Vary: names, Member: memberOf(origin, names)})
		if ctx.Err() != nil {
			return grundy.Claim{}, 0, ctx.Err()
		}
		s.families[key] = found
	}
	if found == nil || found.Losing == nil {
		return grundy.Claim{}, 0, nil
	}
	law, err := found.ClaimFor(ctx, g, values, s.request.options())
	return law, cmp.Or(found.Grundy, found.Losing).CheckedTo, err
}
