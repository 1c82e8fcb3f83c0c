package relation

// A Whole is all of a game at once, for the prover. The errors of its functions are of type *Obstacle.
type Whole struct {
	// Moves gives the layer in which no coordinate is known. Each of its moves is linear,
	// and its terms may have any operation, and variables.
	Moves func() (*Layer, error)
	// Grundy and Losing, if set, are the claims. Losing is 0 where it is false.
	Grundy, Losing func() (*Function, error)

	// These serve for counting, and so need only be right for positions within 64 bits.

	// Outside, if set, gives a layer that has no more than its Outside and its Terms.
	Outside func() (*Layer, error)
	// Counted, if set, is Grundy, or else Losing.
	Counted func() (*Function, error)
}

// An Operation is what makes a term.
type Operation int

// The operations.
const (
	Quotient Operation = iota
	// These are bitwise, and have two operands.
	Xor
	And
	Or
	// IsPower is 1 if its one operand is a power of Divisor, which is at least 2, and else 0.
	IsPower
	// IsFibonacci is 1 if its one operand is among 1, 2, 3, 5, 8, …, and else 0.
	IsFibonacci
	// These count something in the digits of the first operand, in the base Divisor, modulo the
	// second, which is a positive constant: their sum, their number, and the zeros at the end.
	DigitSum
	Length
	Valuation

	// The rest stand only in a function.

	// Choice has the value of one of the term's Cases.
	Choice
	// These are what the claims say of the position that the operands name.
	ClaimedValue
	ClaimedLoss
	// Root is ⌊√(Divisor·x²)⌋, for its one operand x.
	Root
)

// A Function gives a number for a position. It is 0 where no case holds.
type Function struct {
	// Terms are as those of a layer.
	Terms []Term
	// Cases agree wherever they meet.
	Cases []Case
	// Named is how many coordinates it has as arguments. A claim speaks only of the
	// positions whose further ones have their opening values.
	Named int
}

// A Case says that a function has a value within a region.
type Case struct {
	Region Region
	Value  Form
}
