package study

import (
	"context"
	"slices"
	"strings"

	"github.com/sprague/sprague/grundy"
)

// A Point is a result for one or two parameters.
type Point struct{ X, Y, Value int64 }

// FindLaw looks for the law of a result across a family, with the detectors
// of Analyze. Names has the one or two parameters. It may return nil.
func FindLaw(ctx context.Context, result string, names []string, points []Point) *Finding {
	s, least := &sample{name: result, names: names, size: [2]int64{1, 1}}, int64(1<<62)
	for _, p := range points {
		if s.size, least = [2]int64{max(s.size[0], p.X+1), max(s.size[1], p.Y+1)}, min(least, p.X); min(p.X, p.Y) < 0 || max(p.X, p.Y) > 1<<20 {
			return nil
		}
	}
	if len(points) < 6 || len(names) == 0 || len(names) > 2 || s.size[0]*s.size[1] > 1<<22 {
		return nil
	}
	s.entries = slices.Repeat([]int64{-1}, int(s.size[0]*s.size[1]))
	for _, p := range points {
		s.entries[p.X*s.size[1]+p.Y] = p.Value
	}
	// Families are short, so a simple law may be fitted to all of one.
	laws := featureLaws(s)
	if c, ok := findCycle(s.entries[least:]); len(names) == 1 && ok {
		c.Start += int(least)
		c.terms = s.entries[:c.Start+c.Period]
		laws = slices.Insert(laws, 0, c.law(s))
	}
	for _, l := range laws {
		if s.obeys(l.f) && 3*l.length <= len(points)+3*int(least) {
			return &Finding{l.kind, l.text, strings.Replace(l.short, s.call(), result, 1), grundy.Observed, s.size[0] - 1, l.f}
		}
	}
	return observedLaw(ctx, s, nil)
}
