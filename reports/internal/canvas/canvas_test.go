package canvas

import (
	"bytes"
	"encoding/binary"
	"image"
	"image/color"
	"image/png"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"codeberg.org/go-fonts/dejavu/dejavusans"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
)

const unassigned = "\U0010fff0"

// newFonts has these files in place of the system's fonts.
func newFonts(t *testing.T, system ...string) *Fonts {
	t.Helper()
	fonts, err := NewFonts("")
	if err != nil {
		t.Fatal(err)
	}
	fonts.systemFiles = func() []string { return system }
	return fonts
}

func saved(t *testing.T, name string, data []byte) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, data, 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

// drawing has 100 points a side: a red and a blue square below, words above, and a disc at the top right.
func drawing(t *testing.T, maker Maker, fonts *Fonts, words string) []byte {
	t.Helper()
	c := maker(Page{Width: 100, Height: 100, DPI: 72}, fonts)
	page := draw.New(c)
	img := image.NewNRGBA(image.Rect(0, 0, 2, 1))
	img.Set(0, 0, color.NRGBA{R: 0xff, A: 0xff})
	img.Set(1, 0, color.NRGBA{B: 0xff, A: 0xff})
	page.DrawImage(vg.Rectangle{Max: vg.Point{X: 100, Y: 50}}, img)
	page.DrawGlyph(draw.GlyphStyle{Color: color.Black, Radius: 8, Shape: draw.CircleGlyph{}}, vg.Point{X: 90, Y: 90})
	page.FillText(text.Style{Color: color.Black, Font: font.Font{Size: 20}, Handler: fonts}, vg.Point{Y: 55}, words)
	var file bytes.Buffer
	if err := c.Write(&file); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

func checkPixels(t *testing.T, file []byte) {
	t.Helper()
	img, err := png.Decode(bytes.NewReader(file))
	if err != nil {
		t.Fatal(err)
	}
	for at, want := range map[image.Point]color.NRGBA{
		{X: 45, Y: 75}: {R: 0xff, A: 0xff},
		{X: 55, Y: 75}: {B: 0xff, A: 0xff},
		{X: 94, Y: 14}: {A: 0xff},
		{X: 97, Y: 17}: {R: 0xff, G: 0xff, B: 0xff, A: 0xff}, // inside the disc's square
		{X: 7, Y: 35}:  {A: 0xff},                            // the block that starts the words
	} {
		if got := color.NRGBAModel.Convert(img.At(at.X, at.Y)); got != want {
			t.Errorf("at %v: got %v, want %v", at, got, want)
		}
	}
}

func TestPNG(t *testing.T) { checkPixels(t, drawing(t, PNG, newFonts(t), "█")) }

// TestPNG decodes the file, which checks the CRC of this chunk too.
func TestPNGRecordsItsResolution(t *testing.T) {
	const perMetre = "\x00\x00\x0b\x13" // 2835, for 72 an inch
	file := drawing(t, PNG, newFonts(t), "")
	at := bytes.Index(file, []byte("\x00\x00\x00\x09pHYs"+perMetre+perMetre+"\x01"))
	if at < bytes.Index(file, []byte("IHDR")) || at > bytes.Index(file, []byte("IDAT")) {
		t.Errorf("the file starts %q", file[:64])
	}
}

func TestSVG(t *testing.T) {
	fonts := newFonts(t)
	svg := string(drawing(t, SVG, fonts, "<b>"+unassigned))
	for _, want := range []string{sharpImage, fallbackFonts, "&lt;b&gt;" + unassigned} {
		if !strings.Contains(svg, want) {
			t.Errorf("%q is not in:\n%s", want, svg)
		}
	}
	if fonts.Missing() != "" {
		t.Errorf("%q is missing, though the viewer may have it", fonts.Missing())
	}
}

func TestPDF(t *testing.T) {
	const words = `█)\φ⌊(`
	pdf := drawing(t, PDF, newFonts(t), words)
	if !bytes.Equal(pdf, drawing(t, PDF, newFonts(t), words)) || !bytes.Contains(pdf, []byte("D:19700101")) {
		t.Error("the bytes depend on more than the drawing")
	}
	poppler := func(tool string, args ...string) []byte {
		if _, err := exec.LookPath(tool); err != nil {
			t.Skip(tool + " is not installed")
		}
		out, err := exec.Command(tool, args...).Output()
		if err != nil {
			t.Fatal(err)
		}
		return out
	}
	path := saved(t, "drawing.pdf", pdf)
	if got := poppler("pdftotext", path, "-"); !bytes.Contains(got, []byte(words)) {
		t.Errorf("the text reads back as %q", got)
	}
	checkPixels(t, poppler("pdftoppm", "-png", "-r", "72", path))
}

func TestPDFWithImagesOfOneWidthRepeats(t *testing.T) {
	write := func() []byte {
		c := PDF(Page{Width: 100, Height: 100}, newFonts(t))
		for shade := range uint8(20) {
			img := image.NewGray(image.Rect(0, 0, 2, 2))
			img.SetGray(0, 0, color.Gray{Y: shade})
			c.DrawImage(vg.Rectangle{Max: vg.Point{X: 50, Y: 50}}, img)
		}
		var file bytes.Buffer
		if err := c.Write(&file); err != nil {
			t.Fatal(err)
		}
		return file.Bytes()
	}
	first := write()
	if !bytes.Equal(first, write()) {
		t.Error("two runs differ")
	}
}

func TestFontsFallBack(t *testing.T) {
	fonts := newFonts(t)
	if fonts.glyph('a').face != 0 || fonts.glyph('⌊').face != 1 {
		t.Error("a character is not set in the first font that has it")
	}
	fonts.Box("a"+unassigned+unassigned, font.Font{Size: 10})
	if fonts.Missing() != unassigned {
		t.Errorf("missing: %q", fonts.Missing())
	}

	fonts = newFonts(t, saved(t, "broken.ttf", []byte("no font")), saved(t, "dejavu.ttf", dejavusans.TTF))
	fonts.faces = fonts.faces[:1]
	if g := fonts.glyph('⌊'); g.index == 0 || g.face != 1 || fonts.Missing() != "" {
		t.Errorf("the system's font was not used: %+v", g)
	}
}

func TestFontFilesPutChineseFirst(t *testing.T) {
	latin := saved(t, "a.TTF", nil)
	chinese := saved(t, "NotoCJK.ttc", nil)
	other := saved(t, "cjk.txt", nil)
	got := fontFiles([]string{filepath.Dir(latin), filepath.Dir(chinese), filepath.Dir(other), other + "-absent"})
	if !slices.Equal(got, []string{chinese, latin}) {
		t.Errorf("got %q", got)
	}
}

func TestCollectionWithUnalignedTables(t *testing.T) {
	header := "ttcf\x00\x01\x00\x00\x00\x00\x00\x01\x00\x00\x00\x11\x00" // one font, at byte 17
	collection := append([]byte(header), dejavusans.TTF...)
	directory := collection[len(header):]
	for i := range int(binary.BigEndian.Uint16(directory[tableCountAt:])) {
		offset := directory[directoryHeader+i*tableRecord+tableOffsetAt:]
		binary.BigEndian.PutUint32(offset, binary.BigEndian.Uint32(offset)+uint32(len(header)))
	}
	fonts, err := NewFonts(saved(t, "whole.ttc", collection))
	if err != nil {
		t.Fatal(err)
	}
	if _, ok := fonts.glyphIn(fonts.faces[len(fonts.builtIn)], '⌊'); !ok {
		t.Error("the collection's font lacks a glyph")
	}
	for _, length := range []int{0, 4, 16, 30, 1000} {
		_, err := NewFonts(saved(t, "cut.ttc", collection[:length]))
		if err == nil || !strings.Contains(err.Error(), "cut.ttc") {
			t.Errorf("cut at %d: got %v", length, err)
		}
	}
}
