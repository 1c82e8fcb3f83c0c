package rules

import (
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

	"github.com/sprague/sprague/rules/internal/compile"
	"github.com/sprague/sprague/rules/internal/syntax"
)

//go:embed catalog
var catalog embed.FS

// Catalog lists the names of the built-in games.
func Catalog() (names []string) {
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
	hint := syntax.Suggest(name, Catalog())
	if hint == "" {
		hint = "; sprague list shows the catalog"
	}
	return nil, fmt.Errorf("no game is called %q%s", name, hint)
}

// Read parses the rule that in gives.
func Read(name string, in io.Reader) (*Rule, error) {
	text, err := io.ReadAll(io.LimitReader(in, maxSize+1))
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
		file, err := os.Open(rule)
		if err != nil {
			return nil, err
		}
		defer func() { _ = file.Close() }() // it was only read
		return Read(rule, file)
	}
	plain := strings.TrimSpace(syntax.Fold(rule))
	r, unknown := Lookup(plain)
	word := strings.ToLower(plain[:strings.IndexFunc(plain+" ", func(r rune) bool { return !unicode.IsLetter(r) })])
	startsRule := slices.Contains(syntax.Keywords(), word) && !strings.HasPrefix(plain[len(word):], "-") || strings.HasPrefix(plain, "#")
	hasEnding := regexp.MustCompile(`[^.]\.[A-Za-z][A-Za-z0-9]*$`).MatchString(plain) && !strings.ContainsAny(rule, "\n;")
	oneWord := !strings.ContainsAny(plain, " :=")
	switch {
	case r != nil:
		return r, nil
	case statErr == nil:
		return nil, fmt.Errorf("%s is a folder, not a rule file", rule)
	case compile.IsCode(plain):
		return Parse("rule", []byte("octal "+plain))
	case hasEnding && (word != "octal" || oneWord), strings.ContainsAny(plain, `/\`) && (oneWord || !startsRule && !strings.ContainsAny(plain, ",;") && !strings.Contains(plain, "..")):
		return nil, fmt.Errorf("cannot read %s: %w", rule, errors.Unwrap(statErr))
	case oneWord && (strings.Trim(plain, "0123456789,{}") == "" || strings.Contains(plain, "..")) && strings.ContainsAny(plain, "0123456789"):
		return nil, fmt.Errorf("%q is no file, game or octal code; to take these amounts, write 'take %s'", rule, plain)
	case oneWord && !startsRule && plain != "":
		return nil, fmt.Errorf("there is no such file, and %w", unknown)
	}
	return Parse("rule", []byte(rule))
}
