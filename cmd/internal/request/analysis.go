package request

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/sprague/sprague/cmd/internal/position"
	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/grundy/study"
)

// An AnalysisQuestion says what to find the law of, as a [study.Question] does.
type AnalysisQuestion struct {
	Value int64
	Vary  []string
}

// Analyze looks for the laws behind a game's table.
func (r Request) Analyze(ctx context.Context, g *Game, q AnalysisQuestion) (*study.Analysis, error) {
	origin := g.origin()
	if err := checkVaried(origin, q.Vary); err != nil {
		return nil, err
	}
	found, err := r.investigate(ctx, g.Game, study.Question{Value: q.Value, Vary: q.Vary, Member: memberOf(origin, q.Vary)})
	if err != nil {
		return nil, err
	}
	if len(q.Vary) == 0 && !found.AnyLength {
		r.describeTable(g.made, found.Table)
	}
	for _, law := range []*study.Finding{found.Grundy, found.Losing, found.HasValue} {
		if law != nil && law.Untested != "" {
			r.warn("the table ends at %d and never met %s, so the law may fail beyond it", law.CheckedTo, law.Untested)
			break
		}
	}
	return found, nil
}

// checkVaried refuses a name that is no parameter, or that of a set.
func checkVaried(origin position.Origin, names []string) error {
	if len(names) > study.MostVaried {
		return fmt.Errorf("--vary takes at most %d parameters: give the others a value with --set", study.MostVaried)
	}
	for i, name := range names {
		if slices.Contains(names[:i], name) {
			return fmt.Errorf("--vary %s is given twice", name)
		}
		if _, isSet := origin.Settings.Params[name]; isSet {
			return fmt.Errorf("the parameter %s cannot be both set and varied: leave out --set %[1]s or --vary %[1]s", name)
		}
	}
	if len(names) == 0 {
		return nil
	}
	origin.Settings.Params = nil
	numbers, err := origin.Rule.Numbers(origin.Settings)
	if err != nil {
		return err
	}
	for _, name := range names {
		if _, isNumber := numbers[name]; !isNumber {
			known := strings.Join(slices.Sorted(maps.Keys(numbers)), ", ")
			known = cmp.Or(known, "none; declare one, as in param k = 3")
			return fmt.Errorf("--vary %s: only a parameter that is a number can be varied, and the rule has %s", name, known)
		}
	}
	return nil
}

func withValues(origin position.Origin, names []string, values []int64) position.Origin {
	params := map[string]string{}
	maps.Copy(params, origin.Settings.Params)
	for i, name := range names {
		params[name] = strconv.FormatInt(values[i], 10)
	}
	origin.Settings.Params = params
	return origin
}

// memberOf makes the games that differ from one in some parameters.
func memberOf(origin position.Origin, names []string) func(values []int64) (*grundy.Game, error) {
	return func(values []int64) (*grundy.Game, error) {
		g, err := origin.Rule.Game(withValues(origin, names, values).Settings)
		if err != nil {
			return nil, err
		}
		return g.Game, nil
	}
}

func (r Request) investigate(ctx context.Context, g *grundy.Game, q study.Question) (*study.Analysis, error) {
	fallback := analysisReach
	switch {
	case g.Heaps() == 0:
		fallback = listReach
	case len(q.Vary) > 0:
		fallback = familyReach(len(q.Vary))
	}
	box, open, err := r.boxOfAnyLength(g, fallback)
	if err != nil {
		return nil, err
	}
	opt := r.options()
	if open {
		opt.Effort = r.effort(analysisShare)
	}
	return study.Investigate(ctx, g, box, q, opt)
}
