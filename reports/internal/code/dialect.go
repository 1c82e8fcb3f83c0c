package code

import (
	"fmt"
	"maps"
	"strings"
)

// helperPrefix starts every name that is not for the user, so that none clashes
// with the program that the code is pasted into.
const helperPrefix = "law_"

// A Dialect is how one language spells a law. Its patterns are for fmt, and the
// comment beside each lists what is put in.
type Dialect struct {
	name     string
	remark   string // starts a line of comment
	preamble string

	// The rule language starts a function with one of two words.
	plainKeyword, claimKeyword string

	parameter  string // a name
	parameters string // all the parameters, with commas
	open       string // the function's name, its parameters
	guarded    string // a test, the result if it holds
	otherwise  string // the last result; it closes the function
	predicate  string // a name, the parameters, a call that is 0 where it holds
	// loop, if set, repeats some cases, which are indented once more.
	loop, indent string // the cases, a parameter, its next value
	// claim, if set, says that the code is added to a rule, whose parameters it can then read.
	claim         string // a name, the parameters, the result
	ruleParameter string // its name

	list string // the name of the list of heaps, as a parameter
	each string // a list, an expression of member and place
	// forLists, if set, is the dialect for a game of any length, in place of this one.
	forLists func() Dialect

	table string // a name, the numbers
	rank  string // a table's name, a number
	// pick, if set, reads numbers written in place. Otherwise a table is indexed.
	pick string // an index, the numbers

	// An operator has a symbol in infix, or is called by its own name if it is
	// in builtin, or by that of its helper.
	infix   map[string]string
	builtin []string
	helpers map[string]helper
}

// A helper defines the function helperPrefix + operator.
type helper struct {
	imports, source string
	// needs names the helpers that it calls.
	needs []string
}

// dialects lists them all.
func dialects() []Dialect { return []Dialect{python(), cpp(), golang(), rule()} }

// Languages lists the names of the dialects.
func Languages() []string {
	var names []string
	for _, d := range dialects() {
		names = append(names, d.name)
	}
	return names
}

// DialectOf finds a dialect by its name.
func DialectOf(language string) (Dialect, error) {
	for _, d := range dialects() {
		if d.name == language {
			return d, nil
		}
	}
	return Dialect{}, fmt.Errorf("code is written in %s, not in %q", strings.Join(Languages(), ", "), language)
}

func (d Dialect) keyword(isClaim bool) string {
	if isClaim {
		return d.claimKeyword
	}
	return d.plainKeyword
}

// infixWith spells each infix operator as package formula does, but for those
// that are renamed.
func infixWith(renamed map[string]string) map[string]string {
	symbols := map[string]string{}
	for _, op := range []string{"+", "-", "*", "/", "%", "&", "|", "xor", "==", "!=", "<", "<=", "and"} {
		symbols[op] = op
	}
	maps.Copy(symbols, renamed)
	return symbols
}

// joined has the helpers of several tables. A later one replaces an earlier.
func joined(tables ...map[string]helper) map[string]helper {
	all := map[string]helper{}
	for _, table := range tables {
		maps.Copy(all, table)
	}
	return all
}
