package star

import "regexp"

// A slip is something that a Python programmer may write, and that Starlark refuses.
type slip struct {
	// These are regular expressions for the interpreter's message, and for the
	// line without its comment and the insides of its strings. Both must match.
	message, line string
	mend          string
}

// withMend adds to a message of the interpreter what to write, if that is known.
func withMend(slips []slip, message, line string) string {
	code := regexp.MustCompile(`"(\\.|[^"\\])*"|'(\\.|[^'\\])*'`).ReplaceAllString(line, `""`)
	code = regexp.MustCompile(`#.*`).ReplaceAllString(code, "")
	for _, s := range slips {
		if regexp.MustCompile(s.message).MatchString(message) && regexp.MustCompile(s.line).MatchString(code) {
			return message + "; " + s.mend
		}
	}
	return message
}

const (
	powerMend  = "Starlark has no power: write 1 << k for 2**k, or else multiply"
	importMend = "a rule cannot import: define what it needs with def"
	globalMend = "a function cannot change a global: fill it at the top level, or use a local. Values need no memo"
	floatMend  = "write // to divide integers, and 1000 or int(1e3) for 1e3"
	heapMend   = "a position is a tuple, even of one heap: write p[0], or a, b = p"
)

// syntaxSlips are those that the parser finds. The first that matches is taken.
func syntaxSlips() []slip {
	return []slip{
		{message: `^got '\*\*'`, mend: powerMend},
		{message: `^got (import|from),`, mend: importMend},
		{message: `^got (global|nonlocal),`, mend: globalMend},
		{message: `^got yield,`, mend: "Starlark has no yield: append to a list, and return it"},
		{message: `^got (try|raise),`, mend: `Starlark has no exceptions: test with if, and stop with fail("why")`},
		{message: `^got class,`, mend: "Starlark has no classes: use tuples, dicts and functions"},
		{message: `^got del,`, mend: "Starlark has no del: write x.pop(i)"},
		{message: `^got else, want primary`, mend: "only an if has an else: after a loop, test a flag"},
		{
			message: `want ':'`,
			line:    `\{[^:]*(\}|$)`,
			mend:    "braces make only dicts: write a set as set([1, 3, 4]) or set([x for x in …])",
		},
		{message: `^got for,`, mend: "Starlark has no generators: write a list, [x for x in …]"},
		{message: `does not associate`, mend: "Starlark has no chains: write a <= x and x <= b"},
		{message: `^got string literal`, line: `\b[fF]""`, mend: `Starlark has no f-strings: write "n = %d" % n`},
		{message: `^got '\*'`, mend: "Starlark unpacks with * only in a call: use slices and +, as p[:1] + (x,)"},
		{message: `character '@'`, mend: "Starlark has no decorators: remove it; values are remembered anyway"},
		{message: `character '!'|^got '[&|]'`, mend: "write and, or and not for &&, || and !"},
		{message: `^got ':'`, line: `:=`, mend: "Starlark has no := operator: assign on a line of its own"},
		{message: `^got '='`, line: `^\s*(if|elif|while)\b`, mend: "write == to compare"},
		{message: `^got '=', want newline`, mend: "assign to one name at a time"},
		{
			message: `^got '[:-]'`,
			line:    `^\s*(def .*(->|:.*\))|\w+\s*:.*=)`,
			mend:    "Starlark has no type annotations: remove them",
		},
		{message: `^got identifier`, line: `\b\d+_\d`, mend: "write a number without _"},
		{line: `\bis\b`, mend: `Starlark has no "is": write == None or != None`},
		{line: `^\s*assert\b`, mend: `Starlark has no assert: write if not …: fail("why")`},
	}
}

// nameSlips are names that Python has.
func nameSlips() []slip {
	return []slip{
		{message: `^undefined: sum\b`, mend: "Starlark has no sum: add up in a for loop"},
		{message: `^undefined: pow\b`, mend: powerMend},
		{message: `^undefined: (map|filter)\b`, mend: "write a list, [f(x) for x in … if …]"},
		{message: `^undefined: divmod\b`, mend: "write a // b and a % b"},
		{message: `^undefined: round\b`, mend: "write (a + b // 2) // b to round a quotient"},
		{message: `^undefined: bin\b`, mend: "take the bits in a loop, with n & 1 and n >> 1"},
		{message: `^undefined: isinstance\b`, mend: `write type(x) == "int"`},
		{message: `^undefined: frozenset\b`, mend: "write tuple(sorted(x))"},
		{message: `^undefined: assert\b`, mend: `write if not …: fail("why")`},
		{message: `^undefined: (true|false|null|none)\b`, mend: "write True, False or None"},
		{message: `^undefined: (math|itertools|functools|collections|sys)\b`, mend: importMend},
		{message: `^undefined: __name__`, mend: "remove this test: sprague calls moves itself"},
		{message: `^undefined: input\b`, mend: `write k = param("k", 2), which --set replaces`},
	}
}

// runSlips are those that show when the code runs.
func runSlips() []slip {
	return []slip{
		{message: `frozen (list|hash table)`, mend: globalMend},
		{
			message: `^local variable .* referenced before assignment`,
			mend:    "a name that a function assigns is local to it, and cannot change a global: give it a value first",
		},
		{message: `got float, want int|float.* index|index: got float`, mend: floatMend},
		{message: `binary op: (tuple \S+ int|int \S+ tuple)|^(tuple \S+ int|int \S+ tuple) not impl`, mend: heapMend},
		{message: `got tuple, want int`, mend: heapMend},
		{message: `binary op: (tuple \+ list|list \+ tuple)`, mend: "give both one type, with tuple(…) or list(…)"},
		{message: `binary op: .*\bbool\b`, mend: "True and False are no numbers: write int(…)"},
		{message: `^tuple value does not support item`, mend: "change a copy, q = list(p)"},
		{message: `has no \.copy `, mend: "write list(x), dict(x) or set(x)"},
		{message: `has no \.sort `, mend: "write x = sorted(x)"},
		{message: `has no \.reverse `, mend: "write x = x[::-1]"},
		{message: `has no \.count `, mend: "write len([y for y in x if y == …])"},
		{message: `^tuple has no \.`, mend: "make a list of it, list(p)"},
		{message: `has no \.bit_(length|count) `, mend: "count in a loop, with n & 1 and n >> 1"},
		{message: `string value is not iterable|got string, want iterable`, mend: "write s.elems() for its characters"},
		{message: `unhashable type: list`, mend: "write tuple(x) for a key or a member of a set"},
		{message: `during iteration`, mend: "loop over a copy, list(x), or use while"},
		{message: `^(max|min): unexpected keyword argument "default"`, mend: "add the default to the list: x + [0]"},
		{message: `^print: unexpected keyword`, mend: "print takes only sep, and writes a line to standard error"},
		{
			message: `^function (moves|legal|grundy|losing) (missing|accepts no)`,
			mend:    "it takes one argument, the position p: unpack it with a, b = p",
		},
	}
}
