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
	return writeJSON(w, struct {
		Positions *big.Int     `json:"positions"`
		Losing    *big.Int     `json:"losing"`
		Winning   *big.Int     `json:"winning"`
		Sum       *big.Int     `json:"sum,omitempty"`
		Basis     grundy.Basis `json:"basis"`
	}{Positions: t.Positions, Losing: t.Losing, Winning: t.Winning, Sum: t.Sum, Basis: t.Basis})
}

// Text has a line for each number.
func (t Tally) Text() string {
	text := fmt.Sprintf("positions  %v\n", t.Positions)
	text += fmt.Sprintf("losing     %v\n", t.Losing)
	text += fmt.Sprintf("winning    %v\n", t.Winning)
	if t.Sum != nil {
		text += fmt.Sprintf("sum        %v\n", t.Sum)
	}
	return text + fmt.Sprintf("basis      %s\n", t.Basis)
}
