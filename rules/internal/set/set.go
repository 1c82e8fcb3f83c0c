// Package set holds the sets of the rule language: spans, sorted lists, and
// sets with no end, which are listed as far as they are needed.
package set

import (
	"math"
	"slices"
	"sort"

	"github.com/sprague/sprague/rules/internal/number"
	"github.com/sprague/sprague/rules/internal/syntax"
)

const (
	// maxReadAhead bounds how far a stream is listed beyond what was asked. Up
	// to there its reach doubles, so that it is listed only a few times.
	maxReadAhead = 1 << 24
	// firstReach is how far Each lists a stream at first; most loops end before it.
	firstReach = 64

	visitSteps  = 2
	lookupSteps = 3
)

// A Set is a Stream, a List, or if it has neither, the span Lo..Hi.
type Set struct {
	Lo, Hi int64
	// List is ascending and not empty. Tuples lie end to end.
	List   []int64
	Stream *Stream
}

// A Stream is a set of numbers with no end.
type Stream struct {
	members []int64
	known   int64 // all members up to this are listed
	list    func(a *number.Arithmetic, limit int64) []int64
	has     func(a *number.Arithmetic, x int64) bool // optional, for a test without a list
}

// Listed is the members that have been listed so far.
func (s *Stream) Listed() []int64 { return s.members }

// Known is the number up to which Listed has all members.
func (s *Stream) Known() int64 { return s.known }

// Empty is the set with no member.
func Empty() Set { return Set{Lo: 1} }

// Of is the set of these ascending members.
func Of(members []int64) Set {
	if len(members) == 0 {
		return Empty()
	}
	return Set{List: members}
}

// From is the numbers from lo up.
func From(lo int64) Set { return Set{Lo: lo, Hi: math.MaxInt64} }

// Endless is the set whose ascending members up to any limit list gives.
func Endless(list func(limit int64) []int64) Set {
	listUpTo := func(_ *number.Arithmetic, limit int64) []int64 { return list(limit) }
	return Set{Stream: &Stream{known: math.MinInt64, list: listUpTo}}
}

// IsSpan reports whether s is Lo..Hi.
func (s Set) IsSpan() bool { return s.List == nil && s.Stream == nil }

// IsEmpty reports whether s is known to have no member.
func (s Set) IsEmpty() bool { return s.IsSpan() && s.Hi < s.Lo }

// UpTo is the members of a set of numbers that are at most limit.
func (s Set) UpTo(a *number.Arithmetic, limit int64) Set {
	if s.IsSpan() {
		return Set{Lo: s.Lo, Hi: min(s.Hi, limit)}
	}
	members := s.List
	if s.Stream != nil {
		if s.Stream.known < limit {
			s.Stream.extend(a, limit)
		}
		members = s.Stream.members
	}
	if len(members) > 0 && a.Compare(members[len(members)-1], limit) <= 0 {
		return Of(members)
	}
	end := sort.Search(len(members), func(i int) bool { return a.Compare(members[i], limit) > 0 })
	return Of(members[:end])
}

func (s *Stream) extend(a *number.Arithmetic, limit int64) {
	reach := max(s.known, 0)
	limit = max(limit, s.known+min(reach, math.MaxInt64-reach, maxReadAhead))
	members := s.list(a, limit)
	if a.Err == nil {
		s.members = members
		s.known = limit
	}
}

// lists reports whether x is a member, by listing the stream that far.
func (s *Stream) lists(a *number.Arithmetic, x int64) bool {
	members := Set{Stream: s}.UpTo(a, x).List
	return members != nil && members[len(members)-1] == x
}

// Has reports whether a number or a tuple is in s.
func (s Set) Has(a *number.Arithmetic, at syntax.Pos, x []int64) bool {
	a.Steps += lookupSteps
	switch {
	case s.IsSpan():
		return a.Compare(s.Lo, x[0]) <= 0 && (s.Hi == math.MaxInt64 || a.Compare(x[0], s.Hi) <= 0)
	case s.Stream != nil && s.Stream.has != nil:
		return s.Stream.has(a, x[0])
	case s.Stream != nil:
		return s.Stream.lists(a, a.Small(at, x[0]))
	case len(x) == 1 && !a.Exact:
		_, found := slices.BinarySearch(s.List, x[0])
		return found
	}
	width := len(x)
	_, found := sort.Find(len(s.List)/width, func(i int) int {
		return slices.CompareFunc(x, s.List[i*width:][:width], a.Compare)
	})
	return found
}

// Each visits a set of numbers in ascending order until visit returns false.
func (s Set) Each(a *number.Arithmetic, at syntax.Pos, visit func(x int64) bool) {
	if s.IsSpan() {
		for x := s.Lo; x <= s.Hi && a.Step(visitSteps); x++ {
			if !visit(x) || x == s.Hi {
				return
			}
		}
		return
	}
	done := 0
	for limit := int64(firstReach); a.Room(at, done); limit += min(limit, math.MaxInt64-limit) {
		members := s.List
		if s.Stream != nil {
			members = s.UpTo(a, limit).List
		}
		for ; done < len(members); done++ {
			if !a.Step(visitSteps) || !visit(members[done]) {
				return
			}
		}
		if s.Stream == nil || limit == math.MaxInt64 {
			return
		}
	}
}

// Distinct sorts numbers, or tuples that lie end to end, and drops repeats.
func Distinct(a *number.Arithmetic, members []int64, width int) []int64 {
	switch {
	case a.Err != nil:
		return nil
	case width > 1:
		tuples := slices.Collect(slices.Chunk(members, width))
		slices.SortFunc(tuples, func(x, y []int64) int { return slices.CompareFunc(x, y, a.Compare) })
		return slices.Concat(slices.CompactFunc(tuples, slices.Equal)...)
	case a.Exact:
		slices.SortFunc(members, a.Compare)
	default:
		slices.Sort(members)
	}
	return slices.Compact(members)
}
