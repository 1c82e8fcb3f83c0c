// Package canvas gives gonum/plot what it needs to write PNG, SVG and PDF
// faithfully: text that falls back from font to font, and files whose bytes
// depend on the chart alone.
package canvas

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io/fs"
	"math"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"codeberg.org/go-fonts/dejavu/dejavusans"
	"codeberg.org/go-fonts/liberation/liberationsansregular"
	xfont "golang.org/x/image/font"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
)

// em is the size at which glyphs are measured.
const em = 2048

// Fonts sets each character in the first font that has it. It is a
// text.Handler.
type Fonts struct {
	// Missing collects the characters that no font has.
	Missing []rune

	faces    []*sfnt.Font
	embedded [][]byte // the files of the first faces
	unread   []string // the system's font files, once they have been listed
	listed   bool
	viewer   bool // whether the viewer will set the text, with fonts of its own
	buffer   sfnt.Buffer
}

// NewFonts returns the built-in fonts, then the one in file if that is not
// empty, then those of the system.
func NewFonts(file string) (*Fonts, error) {
	f := &Fonts{embedded: [][]byte{liberationsansregular.TTF, dejavusans.TTF}}
	for _, data := range f.embedded {
		if err := f.add(data); err != nil {
			return nil, err
		}
	}
	if file == "" {
		return f, nil
	}
	data, err := os.ReadFile(file)
	if err == nil {
		err = f.add(data)
	}
	if err != nil {
		return nil, fmt.Errorf("cannot use the font %s, which must be a TTF, OTF or TTC file: %w", file, err)
	}
	return f, nil
}

func (f *Fonts) add(data []byte) error {
	face, err := sfnt.Parse(firstFont(data))
	if err == nil {
		f.faces = append(f.faces, face)
	}
	return err
}

// firstFont copies the first font out of a collection. Its tables are aligned
// on the way: sfnt demands that, and some common collections neglect it.
func firstFont(data []byte) []byte {
	word := func(at int) int {
		if at+4 > len(data) {
			return len(data)
		}
		return int(binary.BigEndian.Uint32(data[at:]))
	}
	start := word(12)
	end := start + 12 + 16*(word(start+4)>>16)
	if !bytes.HasPrefix(data, []byte("ttcf")) || end > len(data) {
		return data
	}
	first := bytes.Clone(data[start:end])
	for entry := start + 12; entry < end; entry += 16 {
		from, length := word(entry+8), word(entry+12)
		if from+length > len(data) || len(first) > 2*len(data) {
			return data
		}
		binary.BigEndian.PutUint32(first[entry-start+8:], uint32(len(first)))
		first = append(append(first, data[from:from+length]...), make([]byte, -length&3)...)
	}
	return first
}

// systemFonts lists font files, those likely to have Chinese first.
func systemFonts() []string {
	home, _ := os.UserHomeDir() // without one, its folders are just not found
	var likely, others []string
	wide := regexp.MustCompile(`(?i)cjk|wqy|han|hei|song|yahei|msyh|pingfang|fallback`)
	for _, folder := range []string{
		"/usr/share/fonts", "/usr/local/share/fonts", filepath.Join(home, ".local/share/fonts"), filepath.Join(home, ".fonts"),
		"/System/Library/Fonts", "/Library/Fonts", filepath.Join(home, "Library/Fonts"), `C:\Windows\Fonts`,
	} {
		_ = filepath.WalkDir(folder, func(path string, _ fs.DirEntry, _ error) error { // what cannot be read is passed over
			if isFont := slices.Contains([]string{".ttf", ".otf", ".ttc"}, strings.ToLower(filepath.Ext(path))); isFont && wide.MatchString(filepath.Base(path)) {
				likely = append(likely, path)
			} else if isFont {
				others = append(others, path)
			}
			return nil
		})
	}
	return append(likely, others...)
}

// A glyph is a character in a face. Its index is 0 if no face has it.
type glyph struct {
	face  int
	index sfnt.GlyphIndex
	width vg.Length // as a share of the size
}

func (f *Fonts) glyph(r rune) glyph {
	for i := 0; i < len(f.faces) || f.findFace(r); i++ {
		if g, ok := f.glyphIn(i, r); ok {
			return g
		}
	}
	if !f.viewer && !slices.Contains(f.Missing, r) {
		f.Missing = append(f.Missing, r)
	}
	return glyph{width: 1}
}

func (f *Fonts) glyphIn(face int, r rune) (glyph, bool) {
	index, err := f.faces[face].GlyphIndex(&f.buffer, r)
	if err != nil || index == 0 {
		return glyph{}, false
	}
	width, _ := f.faces[face].GlyphAdvance(&f.buffer, index, fixed.I(em), xfont.HintingNone)
	_, err = f.faces[face].LoadGlyph(&f.buffer, index, fixed.I(em), nil) // a coloured glyph has no outline
	return glyph{face, index, vg.Length(width) / 64 / em}, err == nil
}

// findFace adds the first of the system's fonts that has r, if there is one.
func (f *Fonts) findFace(r rune) bool {
	if f.viewer || slices.Contains(f.Missing, r) || len(f.Missing) > 8 {
		return false
	} else if !f.listed {
		f.unread, f.listed = systemFonts(), true
	}
	for _, path := range f.unread {
		if data, err := os.ReadFile(path); err == nil && f.add(data) == nil {
			if _, ok := f.glyphIn(len(f.faces)-1, r); ok {
				return true
			}
			f.faces = f.faces[:len(f.faces)-1]
		}
	}
	return false
}

// Cache implements text.Handler.
func (f *Fonts) Cache() *font.Cache { return font.NewCache(nil) }

// Extents implements text.Handler.
func (f *Fonts) Extents(face font.Font) font.Extents {
	return font.Extents{Ascent: 0.9 * face.Size, Descent: 0.2 * face.Size, Height: 1.1 * face.Size}
}

// Lines implements text.Handler. A text is always one line.
func (f *Fonts) Lines(s string) []string { return []string{s} }

// Box implements text.Handler.
func (f *Fonts) Box(s string, face font.Font) (width, height, depth vg.Length) {
	for _, r := range s {
		width += f.glyph(r).width * face.Size
	}
	return width, 0.9 * face.Size, 0.2 * face.Size
}

// Draw implements text.Handler.
func (f *Fonts) Draw(c vg.Canvas, s string, style text.Style, at vg.Point) {
	width, height, depth := f.Box(s, style.Font)
	c.Push()
	defer c.Pop()
	c.SetColor(style.Color)
	if c.Translate(at); math.Abs(style.Rotation) > 0 {
		c.Rotate(style.Rotation)
	}
	at = vg.Point{X: vg.Length(style.XAlign) * width, Y: vg.Length(style.YAlign)*(height+depth) + depth}
	c.FillString(font.Face{Font: style.Font, Face: f.faces[0]}, at, s)
}

// outline is a glyph as a path.
func (f *Fonts) outline(g glyph, at vg.Point, size vg.Length) (path vg.Path) {
	segments, _ := f.faces[g.face].LoadGlyph(&f.buffer, g.index, fixed.I(em), nil) // it loaded before
	for _, s := range segments {
		var p [3]vg.Point
		for i, arg := range s.Args {
			p[i] = at.Add(vg.Point{X: vg.Length(arg.X), Y: -vg.Length(arg.Y)}.Scale(size / 64 / em))
		}
		switch s.Op {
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
