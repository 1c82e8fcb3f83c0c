package request

import (
	"cmp"
	"math"

	"github.com/sprague/sprague/grundy"
)

// This file says how far each question looks, and how hard, where the user gave no range.

// A reach gives the largest heap of a box, from its number of free coordinates.
type reach func(free int) int64

// byDimension picks the size for one free coordinate, two, three, or more.
func byDimension(free int, one, two, three, more int64) int64 {
	switch {
	case free <= 1:
		return one
	case free == 2:
		return two
	case free == 3:
		return three
	}
	return more
}

// farthestHeap ends the searches along one heap that stop by themselves, at a
// proof, a number of rows or the end of their effort. Its table still fits in memory.
const farthestHeap = 1 << 26

// tableReach fills about a screen.
func tableReach(free int) int64 { return byDimension(free, 99, 15, 7, 3) }

// limitedTableReach is for a table that ends after a number of rows.
func limitedTableReach(free int) int64 {
	if free <= 1 {
		return farthestHeap
	}
	return tableReach(free)
}

func periodReach(int) int64 { return farthestHeap }

// quotientReach is for a quotient that stays small, and has no period that can be proved.
func quotientReach(int) int64 { return 10_000 }

// analysisReach is a million positions for one or two coordinates. With more, it is as many or fewer.
func analysisReach(free int) int64 {
	const most = 1 << 20
	if free <= 2 {
		return byDimension(free, most, 1023, 0, 0)
	}
	return min(max(int64(math.Pow(most, 1/float64(free)))-1, 1), byDimension(free, 0, 0, 63, 23))
}

// listReach is for a game of any length. Only its single heaps get so far.
func listReach(int) int64 { return 1 << 12 }

// familyReach leaves all the games for so many parameters a few hundred thousand positions together.
func familyReach(parameters int) reach {
	return func(free int) int64 {
		return byDimension(free, byDimension(parameters, 2999, 599, 299, 0), byDimension(parameters, 95, 31, 15, 0), 15, 7)
	}
}

// claimReach is about a million positions.
func claimReach(free int) int64 { return byDimension(free, 1<<20, 1000, 100, 30) }

// validationReach is for a rule with no claim, whose moves only have to be tried.
func validationReach(free int) int64 { return byDimension(free, 200, 30, 8, 4) }

// anyLengthDimension picks, from a reach, the size for checking a game of any length.
const anyLengthDimension = 2

// chartReach keeps the points of a chart apart. A kind of chart may ask for less.
func chartReach(free int) int64 { return byDimension(free, 200, 100, 16, 6) }

// A period or a slope is surer from a larger table than a small chart shows.
const (
	// A period that shows in a chart is proved or observed within a few times its
	// heaps, or for a tiny chart, within chartPeriodHeaps.
	chartPeriodFactor = 4
	chartPeriodHeaps  = 1 << 10
	chartLineHeaps    = 1000 // the side of the table to which its lines are fitted
	// stepsPerChartHeap is added to the effort for each heap shown, so that the
	// search for the period gets at least as far as the chart does.
	stepsPerChartHeap = 40
)

// mostChartGames is how many games the colours and marks of one chart tell apart.
const mostChartGames = 8

// mostGraphNodes is the most positions in a graph of moves that can still be read.
const mostGraphNodes = 200

// reportTableReach fits a page, with room to spare.
func reportTableReach(free int) int64 { return byDimension(free, 99, 12, 4, 2) }

// reportTableSpan is where a report cuts the table of a larger range that the user gave.
func reportTableSpan(free int) int64 { return byDimension(free, 199, 15, 5, 2) }

// mostReportMoves is how many winning moves fit beside an entry of a report's table.
const mostReportMoves = 8

// sweepReach seeks a period along one heap, and otherwise tabulates about ten thousand positions.
func sweepReach(free int) int64 { return byDimension(free, farthestHeap, 100, 20, 8) }

// sweepClaimReach is small, because the claim is tested in every game of the family.
func sweepClaimReach(free int) int64 { return byDimension(free, 2000, 100, 20, 8) }

// A share is the part of the steps that a question may spend on a range that was
// left open: 5 is a fifth. All the steps are a few seconds' work.
type share int64

const (
	periodShare    share = 1   // the search is all that the command does
	analysisShare  share = 4   // the detectors need time too
	checkShare     share = 5   // about a second
	sideShare      share = 20  // for what only annotates a chart or a report
	sweepShare     share = 40  // for each of many games
	firstLookShare share = 200 // for what must show as a rule is typed
)

func (r Request) steps() int64 { return cmp.Or(r.Steps, grundy.DefaultSteps) }

func (r Request) effort(s share) int64 { return max(r.steps()/int64(s), 1) }
