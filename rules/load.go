package rules

import (
	"cmp"
	"embed"
	"errors"
	"fmt"
	"io"
	"os"
	"path"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"github.com/sprague/sprague/rules/internal/ir"
	"github.com/sprague/sprague/rules/internal/syntax"
)

//go:embed catalog
var catalog embed.FS

// Catalog lists the names of the built-in games.
func Catalog() []string {
	var names []string
	files, _ := catalog.ReadDir("catalog") // embedded, so it cannot fail
	for _, file := range files {
		names = append(names, strings.TrimSuffix(file.Name(), path.Ext(file.Name())))
	}
	slices.Sort(names)
	return names
}

// Lookup returns a rule of the catalog.
func Lookup(name string) (*Rule, error) {
	for _, ending := range []string{".rule", ".star"} {
		file := strings.ToLower(name) + ending
		if text, err := catalog.ReadFile("catalog/" + file); err == nil {
			return Parse(file, text)
		}
	}
	hint := cmp.Or(syntax.Suggest(name, Catalog()), "; sprague list shows the catalog"+relatives(name))
	return nil, fmt.Errorf("no game is called %q%s", name, hint)
}

// relatives is ", which has x, y" for the games that share a telling word with a name, or empty.
func relatives(name string) string {
	var found []string
	for _, word := range syntax.Words(name) {
		if slices.Contains([]string{"a", "and", "at", "game", "nim", "of", "take", "the"}, word) {
			continue
		}
		isAlike := func(other string) bool { return strings.TrimSuffix(other, "s") == strings.TrimSuffix(word, "s") }
		for _, game := range Catalog() {
			if slices.ContainsFunc(syntax.Words(game), isAlike) && !slices.Contains(found, game) {
				found = append(found, game)
			}
		}
	}
	if found == nil {
		return ""
	}
	return ", which has " + strings.Join(found, ", ")
}

// Read parses the rule that in gives.
func Read(name string, in io.Reader) (*Rule, error) {
	text, err := io.ReadAll(io.LimitReader(in, maxSize+1)) // one byte more lets Parse refuse a longer rule
	if err != nil {
		return nil, err
	}
	return Parse(name, text)
}

// Load takes a rule in any of the ways that people name one. In this order, it
// is a file, a game of the catalog, a bare octal code, or rule text.
func Load(rule string) (*Rule, error) {
	info, statErr := os.Stat(rule)
	if statErr == nil && !info.IsDir() {
		return readFile(rule)
	}
	plain := strings.TrimSpace(syntax.Fold(rule))
	if r, err := Lookup(plain); err == nil {
		return r, nil
	}
	if statErr == nil {
		return nil, fmt.Errorf("%s is a folder, not a rule file", rule)
	}

	// What was not meant as rule text gets a message about what was meant, and not the parser's.
	_, isCode := bareCode(rule)
	switch {
	case isCode:
	case hasFileEnding(rule, plain) || looksLikePath(plain):
		return nil, fmt.Errorf("cannot read %s: %w", rule, errors.Unwrap(statErr))
	case looksLikeAmounts(plain):
		return nil, fmt.Errorf(
			"%q is not a file, a game or an octal code; to take these amounts, write 'take %s'", rule, plain)
	case looksLikeName(plain):
		_, err := Lookup(plain)
		return nil, fmt.Errorf("there is no such file, and %w", err)
	}
	return LoadText(rule)
}

// LoadText is [Load] for text that must never be taken for a path: a game of the
// catalog, a bare octal code, or rule text.
func LoadText(rule string) (*Rule, error) {
	if code, ok := bareCode(rule); ok {
		return Parse("rule", []byte("octal "+code))
	}
	plain := strings.TrimSpace(syntax.Fold(rule))
	r, err := Lookup(plain)
	if err == nil || looksLikeName(plain) {
		return r, err
	}
	return Parse("rule", []byte(rule))
}

// bareCode is the plain spelling of a text that is an octal code and nothing else.
func bareCode(text string) (string, bool) {
	code := syntax.PlainCode(text)
	return code, ir.IsCode(code)
}

func readFile(name string) (*Rule, error) {
	file, err := os.Open(name)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }() // it was only read
	return Read(name, file)
}

// hasFileEnding reports whether an argument, as typed and in plain characters,
// ends as "my game.rule" does. A hexadecimal code, "octal 0.F", ends so too.
func hasFileEnding(typed, plain string) bool {
	if strings.ContainsAny(typed, "\n;") {
		return false
	}
	word, _ := cutWord(plain)
	if word == "octal" && !isOneWord(plain) {
		return false
	}
	return regexp.MustCompile(`[^.]\.[A-Za-z][A-Za-z0-9]*$`).MatchString(plain)
}

// looksLikePath reports whether the text has a slash that is not a division.
func looksLikePath(text string) bool {
	if !strings.ContainsAny(text, `/\`) {
		return false
	}
	if isOneWord(text) {
		return true
	}
	hasRulePunctuation := strings.ContainsAny(text, ",;") || strings.Contains(text, "..")
	return !startsLikeRule(text) && !hasRulePunctuation
}

// looksLikeAmounts reports whether the text is a bare set, such as 1,3,4 or 1..5.
func looksLikeAmounts(text string) bool {
	const digits = "0123456789"
	if !isOneWord(text) || !strings.ContainsAny(text, digits) {
		return false
	}
	return strings.Trim(text, digits+",{}") == "" || strings.Contains(text, "..")
}

// looksLikeName reports whether the text is one word, or the words of a name in the catalog.
func looksLikeName(text string) bool {
	if text == "" || startsLikeRule(text) {
		return false
	}
	return isOneWord(text) || syntax.Suggest(text, Catalog()) != ""
}

// startsLikeRule reports whether the text starts with a comment or a keyword.
// A keyword before a hyphen starts a name, such as take-k-times.
func startsLikeRule(text string) bool {
	if strings.HasPrefix(text, "#") {
		return true
	}
	word, rest := cutWord(text)
	return slices.Contains(syntax.Keywords(), word) && !strings.HasPrefix(rest, "-")
}

// isOneWord reports whether the text lacks all that may follow a keyword: a space, ":" and "=".
func isOneWord(text string) bool { return !strings.ContainsAny(text, " :=") }

// cutWord gives the letters at the start of the text, in lower case, and what follows them.
func cutWord(text string) (word, rest string) {
	rest = strings.TrimLeftFunc(text, unicode.IsLetter)
	return strings.ToLower(strings.TrimSuffix(text, rest)), rest
}
