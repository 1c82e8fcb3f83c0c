package compile

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"

	"github.com/sprague/sprague/grundy/shape"
)

const maxCodeDigits = 4096

// IsCode reports whether text looks like a take-and-break code.
func IsCode(text string) bool {
	return regexp.MustCompile(`^[0-9Cc?]?\.[0-9A-Fa-f?()]*$`).MatchString(text) && len(text) > 1
}

// parseCode reads a code such as 0.137, .07, 4.3, 0.3F or 0.3(7).
func parseCode(text string) (code shape.TakeAndBreak, err error) {
	whole, rest, dotted := strings.Cut(text, ".")
	fixed, tail, repeats := strings.Cut(rest, "(")
	tail, closed := strings.CutSuffix(tail, ")")
	if !dotted || len(whole) > 1 || repeats != (closed && tail != "") || len(text) > maxCodeDigits {
		return code, fmt.Errorf("expected a code such as 0.137, 4.3, 0.3F or 0.3(7), of at most %d digits, found %.40q", maxCodeDigits, text)
	}
	for _, r := range ("0" + whole)[len(whole):] + fixed + tail {
		digit, err := strconv.ParseUint(string(r), 16, 4)
		if r == '?' {
			return code, errors.New("? stands for every digit, which only sweep can try: write a digit")
		} else if err != nil {
			return code, fmt.Errorf("%q is no digit of a code, which are 0 to 9 and A to F", r)
		}
		code.Digits = append(code.Digits, uint8(digit))
	}
	if code.Digits[0]&3 != 0 {
		return code, errors.New("a move that takes nothing must split the heap: the digit before the point is 0, 4, 8 or C")
	}
	code.Repeat = len(tail)
	return code, nil
}

// digit is the digit of a code for taking t.
func digit(code shape.TakeAndBreak, t int64) uint8 {
	if end := int64(len(code.Digits)); t >= end {
		if code.Repeat == 0 {
			return 0
		}
		t = end - int64(code.Repeat) + (t-end)%int64(code.Repeat)
	}
	return code.Digits[t]
}

// octal gives the options of a code.
func (m *machine) octal(code shape.TakeAndBreak) {
	n := m.vars[0]
	for t := int64(0); t <= n && (code.Repeat > 0 || t < int64(len(code.Digits))) && m.step(3); t++ {
		d, rest := digit(code, t), n-t
		if d&1 != 0 && rest == 0 || d&2 != 0 && rest > 0 {
			m.parts = m.newPart(m.parts[:0])
			m.parts[0][0], m.moved = rest, true
			m.to.To(m.parts[0])
		}
		if d&4 != 0 {
			m.breaks(0, rest)
		}
		for least := int64(1); d&8 != 0 && least <= rest/3 && m.step(3); least++ {
			m.breaks(least, rest-least)
		}
	}
}

// breaks gives each way to break rest in two. If third is not 0, that is a
// further heap, and the smallest.
func (m *machine) breaks(third, rest int64) {
	least := max(third, 1)
	heaps, steps := []int64{rest - least, least, third}, [...]int64{-1, 1, 0}
	m.parts, m.strides = m.parts[:0], m.strides[:0]
	for j, heap := range heaps[:2+min(third, 1)] {
		m.parts, m.strides = m.newPart(m.parts), m.newPart(m.strides)
		clear(m.strides[j])
		m.parts[j][0], m.strides[j][0] = heap, steps[j]
	}
	if count := rest/2 - least + 1; count > 0 {
		m.moved = true
		m.to.Run(count, m.parts, m.strides)
	}
}
