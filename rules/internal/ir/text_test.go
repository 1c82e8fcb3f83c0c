package ir_test

import (
	"strings"
	"testing"

	"github.com/sprague/sprague/rules/internal/ruletest"
)

func TestTextKeepsTheBracketsThatMatter(t *testing.T) {
	for _, text := range []string{
		"(n + 1) * 2 - (n - 3) > -n",
		"(n ** 2) ** 3 != n xor 1",
		"not (n < 3 or n > 9) and 0 < n <= 7",
		"(n > 2 ? 1 : 0) + min(n, 3, bitlen(n))",
		"n in 1..n / 2 or (n, 1) not in {…}",
	} {
		rule := ruletest.MustBuild(t, "take 1; stop if "+strings.ReplaceAll(text, "…", "(2, 1)"))
		if got := rule.Stops[0].Text(); got != text {
			t.Errorf("got %s, want %s", got, text)
		}
	}
}
