package reports

// A dialect is how one language spells a law. Its patterns are for fmt.
type dialect struct {
	remark, preamble         string
	param, between           string // around all the parameters, and between two
	open, guarded, otherwise string
	losing, list, rank       string
	operators                map[string]string
	functions                map[string]string // helpers, where nothing is built in
}

func dialects() map[string]dialect {
	return map[string]dialect{
		"python": {
			remark: "#", param: "%s: int", between: ": int%s",
			open: "def %s(%s) -> int:\n", guarded: "    if %s:\n        return %s\n", otherwise: "    return %s\n",
			losing: "def losing(%s) -> bool:\n    return %s == 0\n", list: "%s = [%s]\n", rank: "sum(x <= %[2]s for x in %[1]s)",
			operators: map[string]string{"/": "//", "xor": "^"},
			functions: map[string]string{
				"popcount":  "def law_popcount(x: int) -> int:\n    return bin(x).count(\"1\")\n",
				"bitlen":    "def law_bitlen(x: int) -> int:\n    return x.bit_length()\n",
				"valuation": "def law_valuation(x: int, b: int) -> int:\n    return 0 if x == 0 or x % b else 1 + law_valuation(x // b, b)\n",
				"digitsum":  "def law_digitsum(x: int, b: int) -> int:\n    return 0 if x == 0 else x % b + law_digitsum(x // b, b)\n",
				"side":      "# The sign of x - y*sqrt(d).\ndef law_side(x: int, y: int, d: int) -> int:\n    z = x * abs(x) - y * abs(y) * d\n    return (z > 0) - (z < 0)\n",
			},
		},
		"cpp": {
			remark: "//", param: "long long %s", between: "%slong long ",
			open: "long long %s(%s) {\n", guarded: "    if (%s) return %s;\n", otherwise: "    return %s;\n}\n",
			losing: "bool losing(%s) { return %s == 0; }\n", list: "const long long %s[] = {%s};\n", rank: "law_rank(%s, %s)",
			operators: map[string]string{"and": "&&", "xor": "^"},
			functions: map[string]string{
				"min":       "long long law_min(long long x, long long y) { return x < y ? x : y; }\n",
				"max":       "long long law_max(long long x, long long y) { return x < y ? y : x; }\n",
				"abs":       "long long law_abs(long long x) { return x < 0 ? -x : x; }\n",
				"popcount":  "long long law_popcount(long long x) { return x ? x % 2 + law_popcount(x / 2) : 0; }\n",
				"bitlen":    "long long law_bitlen(long long x) { return x ? 1 + law_bitlen(x / 2) : 0; }\n",
				"valuation": "long long law_valuation(long long x, long long b) { return x == 0 || x % b ? 0 : 1 + law_valuation(x / b, b); }\n",
				"digitsum":  "long long law_digitsum(long long x, long long b) { return x ? x % b + law_digitsum(x / b, b) : 0; }\n",
				"rank":      "template <int N> long long law_rank(const long long (&table)[N], long long x) {\n    int i = 0;\n    while (i < N && table[i] <= x) i++;\n    return i;\n}\n",
				"side": "// The sign of x - y*sqrt(d).\nlong long law_side(long long x, long long y, long long d) {\n    if (d == 0) y = 0;\n" +
					"    if ((x < 0) != (y < 0)) return x < 0 ? -1 : 1;\n    unsigned __int128 left = (__int128)x * x, right = (__int128)y * y;\n" +
					"    right *= d;\n    return (x < 0 ? -1 : 1) * ((left > right) - (left < right));\n}\n",
			},
		},
		"go": {
			remark: "//", preamble: "\npackage main\n", param: "%s int64", between: "%s",
			open: "func %s(%s) int64 {\n", guarded: "\tif %s {\n\t\treturn %s\n\t}\n", otherwise: "\treturn %s\n}\n",
			losing: "func losing(%s) bool { return %s == 0 }\n", list: "var %s = []int64{%s}\n", rank: "law_rank(%s, %s)",
			operators: map[string]string{"and": "&&", "xor": "^"},
			functions: map[string]string{
				"abs":       "func law_abs(x int64) int64 { return max(x, -x) }\n",
				"popcount":  "func law_popcount(x int64) (n int64) {\n\tfor ; x > 0; x /= 2 {\n\t\tn += x % 2\n\t}\n\treturn n\n}\n",
				"bitlen":    "func law_bitlen(x int64) (n int64) {\n\tfor ; x > 0; x /= 2 {\n\t\tn++\n\t}\n\treturn n\n}\n",
				"valuation": "func law_valuation(x, b int64) (n int64) {\n\tfor ; x > 0 && x%b == 0; x /= b {\n\t\tn++\n\t}\n\treturn n\n}\n",
				"digitsum":  "func law_digitsum(x, b int64) (n int64) {\n\tfor ; x > 0; x /= b {\n\t\tn += x % b\n\t}\n\treturn n\n}\n",
				"rank":      "func law_rank(table []int64, x int64) (n int64) {\n\tfor n < int64(len(table)) && table[n] <= x {\n\t\tn++\n\t}\n\treturn n\n}\n",
				"side": "import \"math/big\"\n\n// The sign of x - y*sqrt(d).\nfunc law_side(x, y, d int64) int64 {\n\tleft, right := big.NewInt(x), big.NewInt(y)\n" +
					"\tleft.Mul(left, big.NewInt(max(x, -x)))\n\tright.Mul(right, big.NewInt(max(y, -y)))\n\treturn int64(left.Cmp(right.Mul(right, big.NewInt(d))))\n}\n",
			},
		},
		"rule": {
			remark: "#", param: "%s", between: "%s",
			open: "let %s(%s) = (\n", guarded: "    %s ? %s :\n", otherwise: "    %s)\n",
			losing: "let losing(%s) = %s == 0\n", list: "let %s = {%s}\n", rank: "size(%s upto %s)",
			functions: map[string]string{
				"digitsum": "let law_digitsum(x, b) = x == 0 ? 0 : x % b + law_digitsum(x / b, b)\n",
				"side":     "# The sign of x - y*sqrt(d).\nlet law_side(x, y, d) = max(-1, min(1, x*abs(x) - y*abs(y)*d))\n",
			},
		},
	}
}
