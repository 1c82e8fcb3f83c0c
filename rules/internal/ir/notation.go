package ir

import (
	"errors"
	"fmt"
	"regexp"
	"strings"
)

// IsCode reports whether a word, as [syntax.PlainCode] spells it, was meant as a
// take-and-break code. It may still be refused as one.
func IsCode(word string) bool {
	const (
		whole   = `(?:\d{0,2}|[Cc?*]|\{[\d,+!=?]+\})[!=?]?`
		digits  = `(?:[0-9A-Fa-f?()!=*]|\{[\d,+!=?]+\})+|\d[\w()\pM ]*`
		code    = whole + `\.(?:(?:` + digits + `)(?:\.{2,})?)?`
		misread = `0,[0-9A-Fa-f()]+|[Oo]\.\d+`
	)
	return len(word) > 1 && regexp.MustCompile(`^(?:`+code+`|`+misread+`)$`).MatchString(word)
}

// codeFault says what to write for a text that is no code, or is nil if it cannot tell.
func codeFault(text string) error {
	matches := func(pattern string) bool { return regexp.MustCompile(pattern).MatchString(text) }
	switch {
	case len(text) > MaxCodeDigits:
		return fmt.Errorf("a code has at most %d digits", MaxCodeDigits)
	case matches(`^\w?\.\w+ ?\.{2,}$`):
		return fmt.Errorf("the dots do not say which digits repeat: put those in brackets, as in %s",
			withRepeat(strings.TrimRight(text, ". ")))
	case matches(`^\w,[\w()]+$`):
		return fmt.Errorf("a code has a point, not a comma: write %s", strings.Replace(text, ",", ".", 1))
	case matches(`^[Oo]\.\w+$`):
		return fmt.Errorf("this code starts with the letter O: write 0%s", text[1:])
	case matches(`^\d+$`):
		return fmt.Errorf("a code has a point: write 0.%s if the first digit is for taking 1", text)
	case strings.Contains(text, " "):
		return errors.New("an octal line has one code, with no space in it and nothing after it; " +
			"give a further code a line of its own")
	case matches(`^(?:[04][!=]?)?\.(?:[0-7][!=]?)*$`) && strings.ContainsAny(text, "!="):
		return fmt.Errorf("a code cannot ask for unequal (!) or equal (=) parts; write the rule '%s'", withSplits(text))
	case strings.ContainsAny(text, "!=*{&"):
		return errors.New("a code has plain digits only; write a move with conditions on its parts as a split line, " +
			"as in split i, n-i for i in 1..n-1 if 2*i != n")
	case matches(`^\w\w+\.`):
		return errors.New("a code has one digit before the point; write a move that adds to the heap " +
			"as a move or split line")
	}
	return nil
}

// withRepeat brackets the block that repeats furthest back from the end of a code, or else its last digit.
func withRepeat(code string) string {
	whole, digits, _ := strings.Cut(code, ".")
	start := len(digits) - 1
	length := 1
	for period := 1; 2*period <= len(digits); period++ {
		from := len(digits) - period
		for from > 0 && digits[from-1] == digits[from-1+period] {
			from--
		}
		if len(digits)-from >= 2*period && from < start {
			start = from
			length = period
		}
	}
	return fmt.Sprintf("%s.%s(%s)", whole, digits[:start], digits[start:start+length])
}

// withSplits writes as a rule an octal code in which, as in CGSuite, a ! after a digit
// makes its two heaps unequal and an = makes them equal.
func withSplits(code string) string {
	if strings.HasPrefix(code, ".") {
		code = "0" + code
	}
	var lines []string
	var plain []byte
	for amount, written := range regexp.MustCompile(`\d[!=]?`).FindAllString(code, -1) {
		digit := written[0] - '0'
		mark := written[1:]
		if mark != "" && digit&LeavesTwo != 0 {
			digit &^= LeavesTwo
			rest := "n"
			if amount > 0 {
				rest = fmt.Sprintf("n-%d", amount)
			}
			lines = append(lines, fmt.Sprintf("split i, %s-i for i in 1..n-%d if 2*i %s= %[1]s", rest, amount+1, mark))
		}
		plain = append(plain, '0'+digit)
	}
	if lines == nil || strings.Trim(string(plain), "0") != "" {
		lines = append(lines, fmt.Sprintf("octal %s.%s", plain[:1], plain[1:]))
	}
	return strings.Join(lines, "; ")
}
