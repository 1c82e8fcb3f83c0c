package notation

import (
	"html"
	"html/template"
	"slices"
	"strings"
	"unicode/utf8"
)

// HTML sets the text with its formulas in MathML, which needs no script.
func (t Text) HTML() template.HTML {
	var b strings.Builder
	spans := t.broken()
	for i := range spans {
		span := spans[i]
		if span.math == nil {
			b.WriteString(html.EscapeString(span.Words))
			continue
		}
		element := "<math>" + span.math.mathML() + "</math>"
		if i+1 < len(spans) && strings.IndexAny(spans[i+1].Words, ",.;") == 0 { // which must not start a line
			element = tagged("span", ` style="white-space:nowrap"`, element+spans[i+1].Words[:1])
			spans[i+1].Words = spans[i+1].Words[1:]
		}
		b.WriteString(element)
	}
	return template.HTML(b.String())
}

// mathML is one element.
func (f formula) mathML() string {
	var elements []string
	for i := 0; i < len(f); i++ {
		if f.needsGap(i) || f.followsName(i) {
			elements = append(elements, `<mspace width="0.3em"></mspace>`)
		}
		element := f[i].mathML(f.isUnary(i))
		for ; i+1 < len(f) && f[i+1].isScript(); i++ {
			name := map[kind]string{subscript: "msub", superscript: "msup"}[f[i+1].kind]
			element = tagged(name, "", element+f[i+1].inner.mathML())
		}
		elements = append(elements, element)
	}
	return tagged("mrow", "", strings.Join(elements, ""))
}

func (a atom) mathML(isUnary bool) string {
	const tight = ` stretchy="false" lspace="0" rspace="0"`
	text := html.EscapeString(a.text)
	switch {
	case a.kind == variable && utf8.RuneCountInString(a.text) > 1:
		return tagged("mi", ` style="font-style:italic"`, text)
	case a.kind == variable:
		return tagged("mi", "", text)
	case a.kind == function:
		return tagged("mi", ` mathvariant="normal"`, text)
	case a.kind == number:
		return tagged("mn", "", text)
	case a.kind == words:
		return tagged("mtext", "", strings.ReplaceAll(text, " ", "&nbsp;"))
	case a.kind == root:
		return tagged("msqrt", "", a.inner.mathML())
	case a.kind == fraction:
		return tagged("mfrac", "", a.inner.mathML()+a.below.mathML())
	case slices.Contains([]role{ordinary, opening, closing}, a.role()) && !a.is("·"), a.role() == binary && isUnary:
		return tagged("mo", tight, text)
	}
	return tagged("mo", "", text)
}

func tagged(name, attributes, content string) string {
	return "<" + name + attributes + ">" + content + "</" + name + ">"
}
