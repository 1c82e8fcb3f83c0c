package law

import (
	"strconv"
	"strings"

	"github.com/sprague/sprague/internal/integer"
)

// plusTimesText writes sum + k·x for people, as in "g(n) − 2n". An empty sum
// stands for 0, and an empty x for 1.
func plusTimesText(sum string, k int64, x string) string {
	if k == 0 {
		return sum
	}
	term := timesText(integer.Abs(k), x)
	switch {
	case sum == "" && k < 0:
		return "−" + term
	case sum == "":
		return term
	case k < 0:
		return sum + " − " + term
	}
	return sum + " + " + term
}

// plusText writes sum + k.
func plusText(sum string, k int64) string { return plusTimesText(sum, k, "") }

// linearText writes k·x + constant, or nothing for 0.
func linearText(k int64, x string, constant int64) string {
	return plusText(plusTimesText("", k, x), constant)
}

// timesText writes a positive multiple of x, with a dot unless x is one letter.
func timesText(k int64, x string) string {
	factor := strconv.FormatInt(k, 10)
	switch {
	case x == "":
		return factor
	case k == 1:
		return x
	case len(x) == 1:
		return factor + x
	}
	return factor + "·" + x
}

// ListText writes the first numbers of a list, at most so many, and "…" for
// any others.
func ListText(numbers []int64, most int) string {
	return listText(numbers, most, func(x int64) string { return strconv.FormatInt(x, 10) })
}

// runsText is ListText for ascending numbers, with a long run of them written as 5..9.
func runsText(numbers []int64, most int) string {
	const leastRun = 4
	var words []string
	for len(numbers) > 0 {
		run := 1
		for run < len(numbers) && numbers[run] == numbers[0]+int64(run) {
			run++
		}
		word := strconv.FormatInt(numbers[0], 10)
		if run < leastRun {
			run = 1
		} else {
			word += ".." + strconv.FormatInt(numbers[run-1], 10)
		}
		words = append(words, word)
		numbers = numbers[run:]
	}
	return listText(words, most, func(word string) string { return word })
}

// entriesText is ListText for entries. As in a table, a dot stands for a position
// that is not in the game.
func entriesText(entries []int64, most int) string {
	return listText(entries, most, func(entry int64) string {
		if entry == Outside {
			return "·"
		}
		return strconv.FormatInt(entry, 10)
	})
}

func listText[T any](items []T, most int, text func(T) string) string {
	var words []string
	for _, item := range items[:min(len(items), most)] {
		words = append(words, text(item))
	}
	if len(items) > most {
		words = append(words, "…")
	}
	return strings.Join(words, ", ")
}
