package rules_test

import (
	"os"
	"strconv"
	"strings"
	"testing"

	"github.com/sprague/sprague/rules"
)

// A checkpoint opens only for a game with the ID that it was written for.
func TestFingerprintsAreThoseOfTheRelease(t *testing.T) {
	file := string(must(os.ReadFile("testdata/fingerprints.txt"))(t))
	file = strings.ReplaceAll(file, "\r\n", "\n")
	cases := strings.Split(strings.TrimSpace(file), "\n\n")[1:]
	if len(cases) == 0 {
		t.Fatal("the file has no case")
	}
	for _, lines := range cases {
		text, quoted, _ := strings.Cut(lines, "\n")
		want := must(strconv.Unquote(quoted))(t)
		rule := must(rules.Load(text))(t)
		for _, reference := range []bool{false, true} {
			got := must(rule.Game(rules.Settings{Reference: reference}))(t).ID()
			if got != want {
				t.Errorf("%s:\n got %q\nwant %q", text, got, want)
			}
		}
	}
}
