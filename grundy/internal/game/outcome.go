package game

// An Outcome says who wins with best play.
type Outcome uint8

// The outcomes, for the player to move.
const (
	// Unsettled is for a position of a loopy game that the effort did not decide.
	Unsettled Outcome = iota
	Loss
	Win
	Draw
)

// What a table of a loopy game has in place of a number.
const (
	Undecided = Outside - 1 - iota
	// Drawn, Won and Lost give the outcome, and no more.
	Drawn
	Won
	Lost
	// InfiniteWin and InfiniteDraw are values whose finite options Table.Finite lists.
	InfiniteWin
	InfiniteDraw
)

// IsInfinite reports whether an entry is an infinite value whose finite options are known.
func IsInfinite(entry int64) bool { return entry == InfiniteWin || entry == InfiniteDraw }

// OutcomeOf reads an entry that is no remoteness.
func OutcomeOf(entry int64) Outcome {
	switch entry {
	case 0, Lost:
		return Loss
	case Drawn, InfiniteDraw:
		return Draw
	case Undecided, Outside:
		return Unsettled
	}
	return Win
}

// Toward is the entry of a table in which the positions of a value count as losing, and all others as winning.
// For the value 0 a draw is still one.
func Toward(value, entry int64) int64 {
	switch {
	case entry == value:
		return 0
	case entry == Undecided, entry == Won && value > 0:
		return Undecided
	case value == 0 && OutcomeOf(entry) == Draw:
		return Drawn
	}
	return 1
}
