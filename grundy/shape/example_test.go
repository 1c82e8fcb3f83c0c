package shape_test

import (
	"context"
	"fmt"
	"log"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/grundy/shape"
)

// A shape says again what Moves lists, so that a theorem can answer at any size.
func ExampleInterval() {
	game := &grundy.Game{
		Coordinates: []grundy.Coordinate{{Name: "n"}},
		Shape:       shape.Interval{Least: 2, Most: 5},
		Moves: func(p grundy.Position, to grundy.Moves) error {
			for take := int64(2); take <= 5; take++ {
				to.To(grundy.Position{p[0] - take})
			}
			return nil
		},
	}
	heap := grundy.Part{Game: game, Position: grundy.Position{7e17 + 4}}
	solution, err := grundy.NewSolver(grundy.Options{}).Solve(context.Background(), []grundy.Part{heap}, grundy.Question{})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(solution.Grundy, solution.Basis)
	// Output: 2 proved
}
