package notation

import "slices"

// A role says how a symbol is spaced.
type role int

const (
	ordinary role = iota
	letter        // a Greek one, which is a variable
	binary
	relation
	opening
	closing
	punctuation
)

// A sign is a symbol with its name in LaTeX, and any others that a user may type.
type sign struct {
	text, latex string
	role        role
	aliases     []string
}

// signs needs no package of LaTeX. The names for braces are those that Markdown leaves alone.
func signs() []sign {
	all := []sign{
		{text: "+", latex: "+", role: binary},
		{text: "−", latex: "-", role: binary},
		{text: "±", latex: `\pm`, role: binary},
		{text: "×", latex: `\times`, role: binary},
		{text: "⊕", latex: `\oplus`, role: binary},
		{text: "⊗", latex: `\otimes`, role: binary},
		{text: "∪", latex: `\cup`, role: binary},
		{text: "∩", latex: `\cap`, role: binary},
		{text: "&", latex: `\mathbin{\&}`, role: binary, aliases: []string{`\&`}},
		{text: "·", latex: `\cdot`},
		{text: "∗", latex: `\ast`, aliases: []string{"*"}},
		{text: "/", latex: "/"},
		{text: `\`, latex: `\backslash`},
		{text: "|", latex: `\vert`, aliases: []string{"|"}},
		{text: "!", latex: "!"},
		{text: "′", latex: "'", aliases: []string{`\prime`}},
		{text: "…", latex: `\ldots`, aliases: []string{`\dots`, `\cdots`}},
		{text: "∞", latex: `\infty`},
		{text: "∑", latex: `\sum`},
		{text: "#", latex: `\#`},
		{text: "%", latex: `\%`},
		{text: "=", latex: "=", role: relation},
		{text: "<", latex: "<", role: relation},
		{text: ">", latex: ">", role: relation},
		{text: ":", latex: ":", role: relation},
		{text: "≤", latex: `\le`, role: relation, aliases: []string{`\leq`}},
		{text: "≥", latex: `\ge`, role: relation, aliases: []string{`\geq`}},
		{text: "≠", latex: `\ne`, role: relation, aliases: []string{`\neq`}},
		{text: "≈", latex: `\approx`, role: relation},
		{text: "≡", latex: `\equiv`, role: relation},
		{text: "∼", latex: `\sim`, role: relation},
		{text: "∝", latex: `\propto`, role: relation},
		{text: "∈", latex: `\in`, role: relation},
		{text: "∉", latex: `\notin`, role: relation},
		{text: "⊂", latex: `\subset`, role: relation},
		{text: "∣", latex: `\mid`, role: relation},
		{text: "→", latex: `\to`, role: relation, aliases: []string{`\rightarrow`}},
		{text: "⇔", latex: `\Leftrightarrow`, role: relation, aliases: []string{`\iff`}},
		{text: "(", latex: "(", role: opening},
		{text: "[", latex: "[", role: opening},
		{text: "{", latex: `\lbrace`, role: opening, aliases: []string{`\{`}},
		{text: "⌊", latex: `\lfloor`, role: opening},
		{text: "⌈", latex: `\lceil`, role: opening},
		{text: ")", latex: ")", role: closing},
		{text: "]", latex: "]", role: closing},
		{text: "}", latex: `\rbrace`, role: closing, aliases: []string{`\}`}},
		{text: "⌋", latex: `\rfloor`, role: closing},
		{text: "⌉", latex: `\rceil`, role: closing},
		{text: ",", latex: ",", role: punctuation},
		{text: ";", latex: ";", role: punctuation},
		{text: "φ", latex: `\varphi`, role: letter},
	}
	greek := [][2]string{
		{"α", "alpha"}, {"β", "beta"}, {"γ", "gamma"}, {"δ", "delta"}, {"ε", "varepsilon"}, {"ϵ", "epsilon"},
		{"ζ", "zeta"}, {"η", "eta"}, {"θ", "theta"}, {"κ", "kappa"}, {"λ", "lambda"}, {"μ", "mu"}, {"ν", "nu"},
		{"ξ", "xi"}, {"π", "pi"}, {"ρ", "rho"}, {"σ", "sigma"}, {"τ", "tau"}, {"ϕ", "phi"}, {"χ", "chi"},
		{"ψ", "psi"}, {"ω", "omega"}, {"Γ", "Gamma"}, {"Δ", "Delta"}, {"Θ", "Theta"}, {"Λ", "Lambda"}, {"Π", "Pi"},
		{"Σ", "Sigma"}, {"Φ", "Phi"}, {"Ψ", "Psi"}, {"Ω", "Omega"}, {"ℓ", "ell"},
	}
	for _, pair := range greek {
		all = append(all, sign{text: pair[0], latex: `\` + pair[1], role: letter})
	}
	return all
}

func signOf(text string) (sign, bool) {
	return findSign(func(s sign) bool { return s.text == text })
}

func findSign(matches func(sign) bool) (sign, bool) {
	all := signs()
	if i := slices.IndexFunc(all, matches); i >= 0 {
		return all[i], true
	}
	return sign{}, false
}

func (s sign) atom() atom {
	if s.role == letter {
		return atom{kind: variable, text: s.text}
	}
	return atom{kind: symbol, text: s.text}
}

func (a atom) role() role {
	switch a.kind {
	case infix:
		return binary
	case symbol:
		s, _ := signOf(a.text)
		return s.role
	}
	return ordinary
}

// nesting is 1 for a bracket that opens, and −1 for one that closes.
func (a atom) nesting() int {
	switch a.role() {
	case opening:
		return 1
	case closing:
		return -1
	}
	return 0
}

// isUnary reports whether the operator at an index has no operand before it.
func (f formula) isUnary(i int) bool {
	return i == 0 || slices.Contains([]role{binary, relation, opening, punctuation}, f[i-1].role())
}

// needsGap reports whether the atom at an index would run into the one before, as in the row [0 1].
func (f formula) needsGap(i int) bool {
	return i > 0 && (f[i-1].kind == number && f[i].kind == number || f[i-1].is("]") && f[i].is("["))
}

// followsName reports whether the atom at an index is the argument of a function, without brackets.
func (f formula) followsName(i int) bool {
	before := i - 1
	for before >= 0 && f[before].isScript() {
		before--
	}
	return before >= 0 && f[before].kind == function && slices.Contains([]kind{variable, number, function}, f[i].kind)
}
