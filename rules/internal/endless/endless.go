// Package endless ends a for over a set with no end.
//
// The for stops at the first member for which its item takes too much. That is
// right only if what the item takes keeps growing, so this is tested: on the
// way, a little beyond the stop, and by leaps far ahead. A for that has gone on
// for long leaps ahead once more, and is refused if no member would stop it.
package endless

import (
	"math"

	"github.com/sprague/sprague/rules/internal/number"
	"github.com/sprague/sprague/rules/internal/set"
	"github.com/sprague/sprague/rules/internal/syntax"
)

const (
	// MaxAmounts is the most entries of an item.
	MaxAmounts = 16

	// Members past the stop that are tested, and the steps for each.
	membersBeyond = 4
	stepsBeyond   = 1000

	// A test ahead is thorough if it serves all positions, and brief if each needs its own.
	thoroughMembers = 4096
	thoroughSteps   = 1_000_000
	briefMembers    = 16
	briefSteps      = 4000

	// halfwayLeap is the middle of the leaps, which double up to 2^61.
	halfwayLeap = 1 << 32
	leapSteps   = 3

	// Patience is the members after which a for makes sure that it will end. The
	// leaps of that test are few beside them.
	Patience = 1 << 10
	// farMemberSteps is the effort for one member in that test.
	farMemberSteps = 10_000
)

// A Loop is one such for, in an evaluator of the type E.
type Loop[E any] struct {
	// At is the place of the item.
	At syntax.Pos
	// Slot is that of the for's variable.
	Slot int
	// Amounts gives what the item takes from each coordinate.
	Amounts []func(E) int64
	// Most has the slot of what there is to take, for each amount.
	Most []int
}

// Amounts is what an item takes from each coordinate.
type Amounts [MaxAmounts]int64

// Shrinks reports whether one of count amounts has fallen in a way that leaves no
// safe place to stop. With several coordinates, one may gain what another loses.
func Shrinks(before, amount int64, count int) bool {
	return amount < before && (count == 1 || before > 0)
}

// read replaces last by the amounts for a member, and reports whether one is too much.
func (l *Loop[E]) read(e E, a *number.Arithmetic, vars []int64, member int64, last *Amounts, first bool) bool {
	vars[l.Slot] = member
	tooMuch := false
	for c, evaluate := range l.Amounts {
		amount := a.Small(l.At, evaluate(e))
		if a.Err != nil {
			return true
		}
		if !first && Shrinks(last[c], amount, len(l.Amounts)) {
			a.Fail(l.At, "what this item takes shrinks from %d to %d, "+noSafeStop, last[c], amount)
		}
		last[c] = amount
		tooMuch = tooMuch || amount > vars[l.Most[c]]
	}
	return tooMuch
}

// Run calls body for each member before the stop, with the variable set in vars.
func (l *Loop[E]) Run(e E, a *number.Arithmetic, vars []int64, members set.Set, body func(E)) {
	var last Amounts
	seen := 0
	stopped := false
	var earlier, previous int64 // the two members before this one
	beyond := 0
	members.Each(a, l.At, func(member int64) bool {
		if stopped {
			beyond++
			return a.Probe(stepsBeyond, func() { l.read(e, a, vars, member, &last, false) }) && beyond < membersBeyond
		}
		stopped = l.read(e, a, vars, member, &last, seen == 0)
		if a.Err != nil && seen > 1 {
			l.explainOverflow(e, a, vars, earlier, previous)
		}
		earlier = previous
		previous = member
		if !stopped && a.Err == nil {
			body(e)
		}
		seen++
		if seen == Patience && !stopped {
			l.CheckEnd(e, a, vars, member)
		}
		return true
	})
}

// explainOverflow replaces an overflow by its cause, if the item took the same
// for the two members before it, as n/2**k does.
func (l *Loop[E]) explainOverflow(e E, a *number.Arithmetic, vars []int64, earlier, previous int64) {
	fault := a.Err
	wasOverflow := a.RetractOverflow()
	if !wasOverflow {
		return
	}
	var before, after Amounts
	l.read(e, a, vars, earlier, &before, true)
	l.read(e, a, vars, previous, &after, true)
	if before == after {
		l.failToEnd(a)
	}
	a.Stop(fault)
}

// CheckEnd refuses a for that has come to a member, if its item takes too much
// for no later number. It leaps ahead, and closes in on any number that overflows.
// Those numbers need not be members, so anything odd about them ends the test.
func (l *Loop[E]) CheckEnd(e E, a *number.Arithmetic, vars []int64, member int64) {
	var last Amounts
	l.read(e, a, vars, member, &last, true)
	overflowed := false
	for leap := int64(Patience); leap > 0; {
		next := member + min(leap, math.MaxInt64-max(member, 0))
		if next == member {
			break
		}
		amounts := last
		tooMuch := false
		overflows := false
		finished := a.Try(farMemberSteps, func() {
			tooMuch = l.read(e, a, vars, next, &amounts, false)
			overflows = a.RetractOverflow()
		})
		if !finished || tooMuch && !overflows {
			return
		}
		if overflows {
			overflowed = true
		} else {
			member = next
			last = amounts
		}
		if overflowed {
			leap /= 2
		} else {
			leap += min(leap, math.MaxInt64-leap)
		}
	}
	l.failToEnd(a)
}

// LookAhead tests the first members one by one, then ever further ones, until
// the numbers or the steps run out.
func (l *Loop[E]) LookAhead(e E, a *number.Arithmetic, vars []int64, members set.Set, thorough bool) {
	count := int64(briefMembers)
	steps := int64(briefSteps)
	if thorough {
		count = thoroughMembers
		steps = thoroughSteps
	}
	var last, halfway Amounts
	var latest, seen int64
	finished := a.Probe(steps, func() {
		members.Each(a, l.At, func(member int64) bool {
			l.read(e, a, vars, member, &last, seen == 0)
			latest = member
			seen++
			if seen == count/2 {
				halfway = last
			}
			return seen < count
		})
		if !members.IsSpan() {
			return
		}
		for leap := count; a.Step(leapSteps) && leap < math.MaxInt64/4 && latest < math.MaxInt64/2; leap *= 2 {
			offset := (leap >> 5) % 7 // so that the members are not all of one residue class
			l.read(e, a, vars, latest+leap+offset, &last, false)
			if leap == halfwayLeap {
				halfway = last
			}
		}
	})
	tooFewToTell := seen < count || !thorough && !members.IsSpan()
	if !finished || tooFewToTell {
		return
	}
	for c := range l.Amounts {
		if last[c] > halfway[c] {
			return
		}
	}
	FailToGrow(a, l.At)
}

const (
	giveAnEnd  = "give the set of the for an end, as in 1..n or primes upto n"
	noSafeStop = "and a for over a set with no end needs an item that takes more and more; " + giveAnEnd
	neverEnds  = "this for would never end: it stops when its item takes more than there is, whatever any if says, " +
		"and what this item takes does not grow that far; " + giveAnEnd
)

// FailByShrinking records that an item takes less and less.
func FailByShrinking(a *number.Arithmetic, at syntax.Pos) {
	a.Fail(at, "what this item takes shrinks, "+noSafeStop)
}

// FailToGrow records that an item never takes too much.
func FailToGrow(a *number.Arithmetic, at syntax.Pos) { a.Fail(at, neverEnds) }

// failToEnd is FailToGrow for this position alone, which may be one that is only looked ahead to.
func (l *Loop[E]) failToEnd(a *number.Arithmetic) { a.FailFar(l.At, neverEnds) }
