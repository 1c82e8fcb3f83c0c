package ir

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/sprague/sprague/grundy/shape"
)

// MaxCodeDigits is the most digits of a take-and-break code; docs/limits.md lists it.
const MaxCodeDigits = 4096

// The bits of a code's digit, by how many heaps a move may leave.
const (
	LeavesNone = 1 << iota
	LeavesOne
	LeavesTwo
	LeavesThree
)

// parseCode reads a code such as 0.137, .07, 4.3, 0.3F or 0.3(7).
func parseCode(text string) (shape.TakeAndBreak, error) {
	code, err := parseDigits(text)
	if err != nil {
		return code, cmp.Or(codeFault(text), err)
	}
	return code, nil
}

func parseDigits(text string) (shape.TakeAndBreak, error) {
	var code shape.TakeAndBreak
	whole, rest, dotted := strings.Cut(text, ".")
	fixed, tail, opened := strings.Cut(rest, "(")
	tail, closed := strings.CutSuffix(tail, ")")
	repeats := closed && tail != ""
	if !dotted || len(whole) > 1 || opened != repeats || len(text) > MaxCodeDigits {
		return code, fmt.Errorf("expected a code such as 0.137, 4.3, 0.3F or 0.3(7), found %.40q", text)
	}
	for _, r := range cmp.Or(whole, "0") + fixed + tail {
		if r == '?' {
			return code, errors.New("? stands for every digit, which only sweep can try: write a digit")
		}
		digit, err := strconv.ParseUint(string(r), 16, 4)
		if err != nil {
			return code, fmt.Errorf("%q is no digit of a code: the digits are 0 to 9 and A to F, "+
				"and any that repeat come last, in brackets, as in 0.3(7)", r)
		}
		code.Digits = append(code.Digits, uint8(digit))
	}
	if code.Digits[0]&(LeavesNone|LeavesOne) != 0 {
		return code, errors.New("a move that takes nothing must split the heap: " +
			"the digit before the point is 0, 4, 8 or C")
	}
	code.Repeat = len(tail)
	return code, nil
}

// Digit is the digit of a code for taking an amount.
func Digit(code shape.TakeAndBreak, amount int64) uint8 {
	end := int64(len(code.Digits))
	repeat := int64(code.Repeat)
	switch {
	case amount < end:
		return code.Digits[amount]
	case repeat == 0:
		return 0
	}
	return code.Digits[end-repeat+(amount-end)%repeat]
}

// MostTaken is the most that a code may take from a heap.
func MostTaken(code shape.TakeAndBreak, heap int64) int64 {
	if code.Repeat > 0 {
		return heap
	}
	return min(heap, int64(len(code.Digits))-1)
}

// Patterns lists the octal codes that have a "?".
func (r *Rule) Patterns() []string {
	var patterns []string
	for _, line := range r.Lines {
		if strings.Contains(line.Code, "?") {
			patterns = append(patterns, line.Code)
		}
	}
	return patterns
}

// Codes gives the code of each line, with digits in place of each "?" in turn.
func (r *Rule) Codes(digits string) ([]shape.TakeAndBreak, error) {
	codes := make([]shape.TakeAndBreak, len(r.Lines))
	for i, line := range r.Lines {
		text := line.Code
		if !strings.Contains(text, "?") {
			codes[i] = line.Octal
			continue
		}
		for strings.Contains(text, "?") && digits != "" {
			text = strings.Replace(text, "?", digits[:1], 1)
			digits = digits[1:]
		}
		code, err := parseCode(text)
		if err != nil {
			return nil, r.Source.Errorf(line.Pos, "%v", err)
		}
		codes[i] = code
	}
	return codes, nil
}
