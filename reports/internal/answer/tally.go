package answer

import (
	"fmt"
	"io"
	"math/big"

	"github.com/sprague/sprague/grundy"
)

// Tally is a count of positions.
type Tally struct {
	grundy.Tally
	// Sum is shown if it is not nil.
	Sum *big.Int
}

// WriteJSON gives every digit of each number, however many it has.
func (t Tally) WriteJSON(w io.Writer) error {
	type rest struct {
		Undecided *big.Int     `json:"undecided,omitempty"`
		Sum       *big.Int     `json:"sum,omitempty"`
		Basis     grundy.Basis `json:"basis"`
		CheckedTo int64        `json:"checked_to,omitempty"`
	}
	shared := rest{Undecided: t.Undecided, Sum: t.Sum, Basis: t.Basis, CheckedTo: t.CheckedTo}
	if t.Value > 0 {
		return writeJSON(w, struct {
			Positions *big.Int `json:"positions"`
			Value     int64    `json:"value"`
			Count     *big.Int `json:"count"`
			rest
		}{Positions: t.Positions, Value: t.Value, Count: t.Losing, rest: shared})
	}
	return writeJSON(w, struct {
		Positions *big.Int `json:"positions"`
		Losing    *big.Int `json:"losing"`
		Winning   *big.Int `json:"winning"`
		Drawn     *big.Int `json:"drawn,omitempty"`
		rest
	}{Positions: t.Positions, Losing: t.Losing, Winning: t.Winning, Drawn: t.Drawn, rest: shared})
}

// Text has a line for each number.
func (t Tally) Text() string {
	text := fmt.Sprintf("positions  %v\n", t.Positions)
	if t.Value > 0 {
		text += fmt.Sprintf("%-10s %v\n", fmt.Sprint("value ", t.Value), t.Losing)
	} else {
		text += fmt.Sprintf("losing     %v\n", t.Losing)
		text += fmt.Sprintf("winning    %v\n", t.Winning)
	}
	if t.Drawn != nil && t.Value == 0 {
		text += fmt.Sprintf("drawn      %v\n", t.Drawn)
	}
	if t.Undecided != nil {
		text += fmt.Sprintf("undecided  %v\n", t.Undecided)
	}
	if t.Sum != nil {
		text += fmt.Sprintf("sum        %v\n", t.Sum)
	}
	if t.CheckedTo > 0 {
		return text + fmt.Sprintf("basis      %s; checked to %d\n", t.Basis, t.CheckedTo)
	}
	return text + fmt.Sprintf("basis      %s\n", t.Basis)
}
