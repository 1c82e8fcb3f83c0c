package study

import (
	"testing"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/rules"
)

// Most games of a sweep are so small that setting them up is much of the work.
func BenchmarkRowOfASmallGame(b *testing.B) {
	rule, err := rules.Lookup("s-nim")
	if err != nil {
		b.Fatal(err)
	}
	family, err := rule.Family([]rules.Choice{{Name: "S", Values: "subsets(1..12)"}}, "", rules.Settings{})
	if err != nil {
		b.Fatal(err)
	}
	members := func(yield func(Member) bool) {
		for i := range int64(b.N) {
			task := func() (Task, error) {
				g, err := family.Game(i % family.Len())
				if err != nil {
					return Task{}, err
				}
				return Task{Game: g.Game, Box: g.Box(1 << 26)}, nil
			}
			if !yield(Member{Number: i, Make: task}) {
				return
			}
		}
	}
	b.ReportAllocs()
	if err := Sweep(b.Context(), members, grundy.Options{}, func(r Row) error { return r.Err }); err != nil {
		b.Fatal(err)
	}
}
