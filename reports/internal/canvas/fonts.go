package canvas

import (
	"fmt"
	"slices"
	"sync"

	"codeberg.org/go-fonts/dejavu/dejavusans"
	"codeberg.org/go-fonts/liberation/liberationsansitalic"
	"codeberg.org/go-fonts/liberation/liberationsansregular"
	xfont "golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"gonum.org/v1/plot/vg"
)

const (
	// em is the size at which glyphs are measured: the usual grid of a TrueType font.
	em = 2048
	// fixedOne is 1 in the fixed-point numbers of package sfnt.
	fixedOne = 64

	// italicFace is an index of Fonts.faces.
	italicFace = 2

	// mostFailedSearches ends the search of the system's fonts, each of which
	// reads all their files.
	mostFailedSearches = 8
)

// Fonts sets each character in the first font that has it. It is a
// text.Handler.
type Fonts struct {
	faces   []*sfnt.Font
	builtIn [][]byte // the files of the first faces
	missing []rune
	// systemFiles lists the system's fonts. It is called only when they are needed.
	systemFiles func() []string
	// viewerSetsText says that text is only measured here, so that no character is missing.
	viewerSetsText bool
	buffer         sfnt.Buffer
}

// NewFonts returns the built-in fonts, then the one in file if that is not
// empty, then those of the system.
func NewFonts(file string) (*Fonts, error) {
	f := &Fonts{
		builtIn:     [][]byte{liberationsansregular.TTF, dejavusans.TTF, liberationsansitalic.TTF},
		systemFiles: sync.OnceValue(func() []string { return fontFiles(systemFontFolders()) }),
	}
	for _, data := range f.builtIn {
		face, err := sfnt.Parse(data)
		if err != nil {
			return nil, err
		}
		f.faces = append(f.faces, face)
	}
	if file == "" {
		return f, nil
	}
	face, err := readFont(file)
	if err != nil {
		return nil, fmt.Errorf("cannot use the font %s, which must be a TTF, OTF or TTC file: %w", file, err)
	}
	f.faces = append(f.faces, face)
	return f, nil
}

// Missing has the characters that were asked for and that no font has.
func (f *Fonts) Missing() string { return string(f.missing) }

// A glyph is a character in a face. Its index is 0 if no face has it.
type glyph struct {
	face  int
	index sfnt.GlyphIndex
	width vg.Length // as a share of the size
}

// styled is upright if the italic face lacks the character.
func (f *Fonts) styled(r rune, style xfont.Style) glyph {
	if style == xfont.StyleItalic {
		if g, ok := f.glyphIn(f.faces[italicFace], r); ok {
			g.face = italicFace
			return g
		}
	}
	return f.glyph(r)
}

func (f *Fonts) glyph(r rune) glyph {
	for i, face := range f.faces {
		if g, ok := f.glyphIn(face, r); ok {
			g.face = i
			return g
		}
	}
	box := glyph{width: 1}
	if f.viewerSetsText || slices.Contains(f.missing, r) {
		return box
	}
	if g, ok := f.systemGlyph(r); ok {
		return g
	}
	f.missing = append(f.missing, r)
	return box
}

// glyphIn leaves the glyph's face for its caller to set.
func (f *Fonts) glyphIn(face *sfnt.Font, r rune) (glyph, bool) {
	index, err := face.GlyphIndex(&f.buffer, r)
	if err != nil || index == 0 {
		return glyph{}, false
	}
	if _, err := face.LoadGlyph(&f.buffer, index, fixed.I(em), nil); err != nil {
		return glyph{}, false // a coloured glyph has no outline
	}
	width, err := face.GlyphAdvance(&f.buffer, index, fixed.I(em), xfont.HintingNone)
	return glyph{index: index, width: vg.Length(width) / fixedOne / em}, err == nil
}

// systemGlyph takes r from the first of the system's fonts that has it, and keeps that font.
func (f *Fonts) systemGlyph(r rune) (glyph, bool) {
	if len(f.missing) > mostFailedSearches {
		return glyph{}, false
	}
	for _, path := range f.systemFiles() {
		face, err := readFont(path)
		if err != nil {
			continue // the next may serve
		}
		if g, ok := f.glyphIn(face, r); ok {
			g.face = len(f.faces)
			f.faces = append(f.faces, face)
			return g, true
		}
	}
	return glyph{}, false
}

// outline is a glyph as a path.
func (f *Fonts) outline(g glyph, at vg.Point, size vg.Length) vg.Path {
	segments, _ := f.faces[g.face].LoadGlyph(&f.buffer, g.index, fixed.I(em), nil) // glyphIn has loaded it before
	var path vg.Path
	for _, segment := range segments {
		var p [len(segment.Args)]vg.Point
		for i, arg := range segment.Args { // in sfnt, y grows downwards
			p[i] = at.Add(vg.Point{X: vg.Length(arg.X), Y: -vg.Length(arg.Y)}.Scale(size / fixedOne / em))
		}
		switch segment.Op {
		case sfnt.SegmentOpMoveTo:
			path.Move(p[0])
		case sfnt.SegmentOpLineTo:
			path.Line(p[0])
		case sfnt.SegmentOpQuadTo:
			path.QuadTo(p[0], p[1])
		case sfnt.SegmentOpCubeTo:
			path.CubeTo(p[0], p[1], p[2])
		}
	}
	return path
}
