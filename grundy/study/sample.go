package study

import (
	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/grundy/internal/law"
	"github.com/sprague/sprague/grundy/study/internal/detect"
)

// A sample is the values or the outcomes of a table along its free
// coordinates, with the names by which a law speaks of them.
type sample struct {
	*detect.Sample
	subject law.Subject
}

// newSample reads a table whose free ranges start at 0.
func newSample(t *grundy.Table, content grundy.Content) (sample, error) {
	free := t.Box.Free()
	subject := subjectOf(t, content)
	var sizes []int64
	for _, c := range free {
		sizes = append(sizes, t.Box[c].Max+1)
	}
	s := sample{Sample: detect.NewSample(sizes, subject.Outcomes), subject: subject}
	position := make([]int64, len(free))
	err := t.Each(func(p grundy.Position, entry int64) bool {
		for i, c := range free {
			position[i] = p[c]
		}
		if subject.Outcomes {
			entry = min(entry, 1)
		}
		s.Set(position, entry)
		return true
	})
	s.Trim()
	return s, err
}

// subjectOf is what a law of the free coordinates of a table speaks of.
func subjectOf(t *grundy.Table, content grundy.Content) law.Subject {
	subject := law.Subject{Outcomes: content == grundy.Outcomes, Value: t.Value}
	for _, c := range t.Box.Free() {
		subject.Coordinates = append(subject.Coordinates, t.Box[c].Name)
	}
	return subject
}

// reach is how far all the free coordinates of a box go.
func reach(box grundy.Box) int64 {
	var least int64
	for i, c := range box.Free() {
		if i == 0 || box[c].Max < least {
			least = box[c].Max
		}
	}
	return least
}
