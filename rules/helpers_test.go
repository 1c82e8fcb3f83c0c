package rules_test

import (
	"testing"

	"github.com/sprague/sprague/grundy"
)

func must[T any](value T, err error) func(testing.TB) T {
	return func(t testing.TB) T {
		t.Helper()
		if err != nil {
			t.Fatal(err)
		}
		return value
	}
}

func sameTables(t testing.TB, got, want *grundy.Table) {
	t.Helper()
	losing := 0
	err := want.Each(func(p grundy.Position, entry int64) bool {
		if got.Content == grundy.Outcomes {
			entry = min(entry, 1)
		}
		have := must(got.At(p))(t)
		if have != entry {
			t.Fatalf("%s gives %v the entry %d, want %d", got.Method, p, have, entry)
		}
		if got.Loses(entry) {
			losing++
		}
		return true
	})
	if err != nil {
		t.Fatal(err)
	}
	err = got.EachLosing(func(grundy.Position) bool {
		losing--
		return true
	})
	if err != nil || losing != 0 {
		t.Fatalf("%s lists %d losing positions too few (%v)", got.Method, losing, err)
	}
}
