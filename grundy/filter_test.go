package grundy_test

import (
	"errors"
	"fmt"
	"testing"

	"github.com/sprague/sprague/grundy"
	"github.com/sprague/sprague/rules"
)

func tableOfThrees(t *testing.T, content grundy.Content) *grundy.Table {
	t.Helper()
	rule, err := rules.Load("take 1, 2")
	if err != nil {
		t.Fatal(err)
	}
	g, err := rule.Game(rules.Settings{})
	if err != nil {
		t.Fatal(err)
	}
	table, err := grundy.Tabulate(t.Context(), g.Game, g.Box(14), content, grundy.Options{})
	if err != nil {
		t.Fatal(err)
	}
	return table
}

func losingHeaps(table *grundy.Table) string {
	var heaps []int64
	err := table.EachLosing(func(p grundy.Position) bool {
		heaps = append(heaps, p[0])
		return true
	})
	return fmt.Sprint(heaps, err)
}

func TestATableOfOneValueUnderACondition(t *testing.T) {
	isEven := func(p grundy.Position) (bool, error) { return p[0]%2 == 0, nil }
	values := tableOfThrees(t, grundy.Values)
	twos, err := values.Where("even", isEven).OfValue(2)
	if got := losingHeaps(twos); err != nil || got != "[2 8 14] <nil>" {
		t.Fatalf("got %s (%v)", got, err)
	}
	for heap, want := range map[int64]int64{2: 0, 4: 1, 5: grundy.Outside} {
		if got, err := twos.At(grundy.Position{heap}); got != want || err != nil {
			t.Errorf("heap %d has %d (%v), want %d", heap, got, err, want)
		}
	}
	if got := losingHeaps(values); got != "[0 3 6 9 12] <nil>" {
		t.Errorf("the first table now has %s", got)
	}

	outcomes := tableOfThrees(t, grundy.Outcomes)
	both := outcomes.Where("even", isEven).Where("n > 0", func(p grundy.Position) (bool, error) { return p[0] > 0, nil })
	if got := losingHeaps(both); got != "[6 12] <nil>" || both.Condition != "(even) and (n > 0)" {
		t.Errorf("got %s where %s", got, both.Condition)
	}
	if _, err := outcomes.OfValue(2); err == nil {
		t.Error("a table of outcomes gave the positions of value 2")
	}
}

func TestTheErrorOfAConditionIsReturned(t *testing.T) {
	fault := errors.New("fault")
	for _, content := range []grundy.Content{grundy.Values, grundy.Outcomes} {
		table := tableOfThrees(t, content).Where("faulty", func(grundy.Position) (bool, error) { return true, fault })
		if _, err := table.At(grundy.Position{3}); !errors.Is(err, fault) || losingHeaps(table) != "[] fault" {
			t.Errorf("got %v and %s", err, losingHeaps(table))
		}
	}
}
