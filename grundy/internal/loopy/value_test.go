package loopy

import (
	"fmt"
	"testing"

	"github.com/sprague/sprague/grundy/internal/game"
)

// The graph is tested against playing out in package grundy, through its tables, sums and counts.

func TestSumsOfWhatIsPartlyKnown(t *testing.T) {
	one, won, drawn := Value{Entry: 1}, Value{Entry: game.Won}, Value{Entry: game.Drawn}
	undecided := Value{Entry: game.Undecided}
	for _, test := range []struct {
		parts []Value
		want  Value
	}{
		{parts: []Value{infinite([]int64{2, 1}), one}, want: infinite([]int64{0, 3})},
		{parts: []Value{one, won, one}, want: won},
		{parts: []Value{one, won}, want: undecided},
		{parts: []Value{won, won}, want: undecided},
		{parts: []Value{one, drawn}, want: undecided},
		{parts: []Value{drawn, drawn}, want: infinite(nil)},
		{parts: []Value{undecided, infinite(nil)}, want: infinite(nil)},
		{parts: []Value{won, infinite([]int64{0})}, want: undecided},
	} {
		if got := Sum(test.parts); fmt.Sprint(got) != fmt.Sprint(test.want) {
			t.Errorf("%v: got %v, want %v", test.parts, got, test.want)
		}
		rests := Rests(append(test.parts, one))
		if got := rests[len(test.parts)]; fmt.Sprint(got) != fmt.Sprint(test.want) {
			t.Errorf("%v as a rest: got %v, want %v", test.parts, got, test.want)
		}
	}
}
