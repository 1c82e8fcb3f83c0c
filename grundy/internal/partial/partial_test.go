package partial

import (
	"math/rand/v2"
	"slices"
	"testing"
)

func randomTable(random *rand.Rand) *Table {
	size := []int{1 + random.IntN(3), 1 + random.IntN(3), 1 + random.IntN(3)}
	return &Table{Size: size, Done: random.IntN(size[0]*size[1]*size[2] + 1)}
}

// finalEntries gives the index of each position that is final.
func finalEntries(t *Table) map[[3]int]int {
	entries := map[[3]int]int{}
	for a := range t.Size[0] {
		for b := range t.Size[1] {
			for c := 0; c < t.Size[2] && len(entries) < t.Done; c++ {
				index := len(entries)
				entries[[3]int{a, b, c}] = index
			}
		}
	}
	return entries
}

func plainCovers(t, u *Table) bool {
	has := finalEntries(t)
	for p := range finalEntries(u) {
		if _, ok := has[p]; !ok {
			return false
		}
	}
	return true
}

func TestLongestRow(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	for range 1000 {
		tables := []*Table{randomTable(random), randomTable(random)}
		a, b := random.IntN(4), random.IntN(4)
		var want *Table
		var wantStart, wantFinal int
		for _, table := range tables {
			entries := finalEntries(table)
			for p := range entries {
				if p[0] == a && p[1] == b && p[2] >= wantFinal {
					want = table
					wantStart = entries[[3]int{a, b, 0}]
					wantFinal = p[2] + 1
				}
			}
		}
		got, start, final := Longest(tables, []int{a, b, 0})
		if got != want || start != wantStart || final != wantFinal {
			t.Fatalf("row %d,%d: got %v from %d for %d, want %v", a, b, got, start, final, want)
		}
	}
}

// Covers may miss a table that is narrower in a later coordinate, and no other.
func TestCovers(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	for range 3000 {
		a, b := randomTable(random), randomTable(random)
		wide := a.Size[1] >= b.Size[1] && a.Size[2] >= b.Size[2]
		want := plainCovers(a, b) && (wide || b.Done == 0)
		if a.Covers(b) != want {
			t.Fatalf("%v covers %v: got %v", a, b, !want)
		}
		b.Kind = "another"
		if a.Covers(b) {
			t.Fatal("a table covers one of another kind")
		}
	}
}

func TestPruneKeepsJustWhatIsNeeded(t *testing.T) {
	random := rand.New(rand.NewPCG(3, 3))
	for range 300 {
		tables := []*Table{randomTable(random), randomTable(random), randomTable(random), randomTable(random)}
		kept := Prune(tables)
		for _, table := range tables {
			if !slices.ContainsFunc(kept, func(k *Table) bool { return plainCovers(k, table) }) {
				t.Fatalf("%v is lost", table)
			}
		}
		for _, table := range kept {
			if slices.ContainsFunc(kept, func(k *Table) bool { return k != table && k.Covers(table) }) {
				t.Fatalf("%v is kept, though another covers it", table)
			}
		}
	}
}

func TestLengthenKeepsWholeFinalWords(t *testing.T) {
	table := &Table{Done: 100, Bits: []uint64{5, 7}}
	from := table.Lengthen(300)
	if from != 64 || table.Done != 64 || table.Bits[0] != 5 || table.Bits.Next(3, 300) != 300 {
		t.Errorf("got %v, to go on from %d", table, from)
	}
}
