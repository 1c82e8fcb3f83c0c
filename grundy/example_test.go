package grundy_test

import (
	"context"
	"fmt"
	"log"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/grundy/shape"
)

// Grundy's game, with no rule file.
func ExampleTabulate() {
	game := &grundy.Game{
		Coordinates: []grundy.Coordinate{{Name: "n"}},
		Moves: func(p grundy.Position, to grundy.Moves) error {
			for i := int64(1); 2*i < p[0]; i++ {
				to.Split(grundy.Position{i}, grundy.Position{p[0] - i})
			}
			return nil
		},
	}
	table, err := grundy.Tabulate(context.Background(), game, game.Box(12), grundy.Values, grundy.Options{})
	if err != nil {
		log.Fatal(err)
	}
	err = table.Each(func(_ grundy.Position, value int64) bool {
		fmt.Print(value, " ")
		return true
	})
	fmt.Println(err)
	// Output: 0 0 0 1 0 2 1 0 2 1 0 2 1 <nil>
}

// A game that offers its shape gets kernels and theorems.
func ExampleFindPeriod() {
	amounts := shape.Amounts{1, 4, 10}
	game := &grundy.Game{
		Coordinates: []grundy.Coordinate{{Name: "n"}},
		Shape:       amounts,
		Moves: func(p grundy.Position, to grundy.Moves) error {
			for _, amount := range amounts {
				to.To(grundy.Position{p[0] - amount})
			}
			return nil
		},
	}
	period, err := grundy.FindPeriod(context.Background(), game, game.Box(1e6), grundy.Values, grundy.Options{})
	fmt.Println(period.Length, period.Preperiod, period.Basis, err)
	// Output: 11 16 proved <nil>
}
