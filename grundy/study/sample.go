package study

import (
	"cmp"
	"errors"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/grundy/internal/game"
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
	return sampleOf(t, content, 0)
}

// sampleOf has, among outcomes, the entry 0 where the table has the wanted one.
func sampleOf(t *grundy.Table, content grundy.Content, wanted int64) (sample, error) {
	free := t.Box.Free()
	subject := subjectOf(t, content)
	subject.Value = cmp.Or(wanted, subject.Value)
	var sizes []int64
	for _, c := range free {
		sizes = append(sizes, t.Box[c].Max+1)
	}
	s := sample{Sample: detect.NewSample(sizes, subject.Outcomes), subject: subject}
	position := make([]int64, len(free))
	var fault error
	err := t.Each(func(p grundy.Position, entry int64) bool {
		for i, c := range free {
			position[i] = p[c]
		}
		entry, fault = entryFor(entry, content, wanted)
		s.Set(position, entry)
		return fault == nil
	})
	s.Trim()
	return s, cmp.Or(err, fault)
}

// errNoNumber says that a table of a loopy game lacks what a law would have to give.
var errNoNumber = errors.New("some positions of this loopy game are not decided, so no law can be tested: " +
	"make the range smaller, or raise --steps")

// entryFor is a Grundy value, or among outcomes, 0 if it is the wanted one and else 1. That may be law.Draws.
func entryFor(own int64, content grundy.Content, wanted int64) (int64, error) {
	entry := game.Toward(max(wanted, 0), own)
	switch {
	case content == grundy.Values && own >= 0:
		return own, nil
	case content == grundy.Values || entry == game.Undecided:
		return 0, errNoNumber
	case wanted == law.Draws && entry == game.Drawn, wanted != law.Draws && entry == 0:
		return 0, nil
	}
	return 1, nil
}

// subjectOf is what a law of the free coordinates of a table speaks of.
func subjectOf(t *grundy.Table, content grundy.Content) law.Subject {
	subject := law.Subject{Outcomes: content == grundy.Outcomes, Value: t.Value, Loopy: t.Game.Loopy}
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
