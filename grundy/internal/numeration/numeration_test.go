package numeration

import (
	"slices"
	"testing"
)

func TestValidWordsAreTheGreedyOnes(t *testing.T) {
	const length = 6
	for _, s := range []System{Base(2), Base(5), Rising(1, 1), Rising(2, 1), Rising(3, 2), Rising(3, 3), Falling(3), Falling(5)} {
		var words [][]uint8
		var list func(word []uint8, tight bool)
		list = func(word []uint8, tight bool) {
			if len(word) == length {
				words = append(words, slices.Clone(word))
				return
			}
			for digit := range s.Radix() {
				if isTight, isValid := s.After(tight, digit); isValid {
					list(append(word, uint8(digit)), isTight)
				}
			}
		}
		list(nil, false)
		if int64(len(words)) != s.Weights[length] {
			t.Fatalf("%s has %d words, want %d", s.Name(), len(words), s.Weights[length])
		}
		digits := make([]uint8, length)
		for x, want := range words {
			s.Write(digits, int64(x))
			if !slices.Equal(digits, want) {
				t.Fatalf("%s writes %d as %v, want %v", s.Name(), x, digits, want)
			}
		}
	}
}

func TestNames(t *testing.T) {
	got := []string{Base(18).Name(), Rising(1, 1).Name(), Rising(2, 1).Name()}
	if !slices.Equal(got, []string{"base 18", "fibonacci", "weights 1, 3, 7, 17"}) {
		t.Errorf("got %q", got)
	}
}
