package study

import (
	"context"
	"strings"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/grundy/internal/law"
	"github.com/sprague/sprague/grundy/study/internal/detect"
)

// A Point is a result for one or two parameters.
type Point struct{ X, Y, Value int64 }

const (
	// leastPoints is the smallest family in which a law means anything.
	leastPoints = 6
	// pointsPerNumber is how many points each number in a short law must explain.
	pointsPerNumber = 3
	// The points are laid out in a table from 0. These keep it within 32 MB.
	mostParameter     = 1 << 20
	mostFamilyEntries = 1 << 22
)

// FindLaw looks for the law of a result across a family, with the detectors
// of Analyze. Names has the one or two parameters. It may return nil.
func FindLaw(ctx context.Context, result string, names []string, points []Point) *Finding {
	s := familySample(len(names), points)
	if s == nil {
		return nil
	}
	subject := law.Subject{Coordinates: names, Function: result}

	// Families are short, so a simple law may be fitted to all of one. The
	// places before the first point count toward its length, but say nothing.
	first := points[0].X
	for _, p := range points {
		first = min(first, p.X)
	}
	short, err := detect.FindShort(ctx, s, len(points)/pointsPerNumber+int(first))
	if err != nil {
		return nil
	}
	if short != nil {
		found := lawFinding(short, subject, grundy.Observed, s.Sizes[0]-1)
		found.Formula = strings.Replace(found.Formula, subject.Call(), result, 1)
		return found
	}

	long, err := detect.Find(ctx, s)
	if long == nil || err != nil {
		return nil
	}
	return lawFinding(long, subject, grundy.Observed, s.Reach())
}

// familySample lays out the points as a table, or returns nil if they are too
// few or too far apart.
func familySample(parameters int, points []Point) *detect.Sample {
	if len(points) < leastPoints || parameters < 1 || parameters > 2 {
		return nil
	}
	var width, height int64
	for _, p := range points {
		if min(p.X, p.Y) < 0 || max(p.X, p.Y) > mostParameter {
			return nil
		}
		width = max(width, p.X+1)
		height = max(height, p.Y+1)
	}
	if width*height > mostFamilyEntries {
		return nil
	}
	s := detect.NewSample([]int64{width, height}[:parameters], false)
	for _, p := range points {
		s.Set([]int64{p.X, p.Y}[:parameters], p.Value)
	}
	return s
}
