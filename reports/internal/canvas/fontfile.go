package canvas

import (
	"bytes"
	"encoding/binary"
	"io/fs"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/image/font/sfnt"
)

// The offsets and sizes, in bytes, of the structure of an OpenType file.
const (
	firstFontAt = 12 // in a collection: where its first font's directory starts

	directoryHeader = 12
	tableCountAt    = 4

	tableRecord   = 16
	tableOffsetAt = 8
	tableLengthAt = 12

	tableAlignment = 4
)

// readFont reads a font, or the first of a collection.
func readFont(path string) (*sfnt.Font, error) {
	data, err := os.ReadFile(path)
	if err != nil {
		return nil, err
	}
	return sfnt.Parse(firstFont(data))
}

// firstFont copies the first font out of a collection. Its tables are aligned
// on the way: sfnt demands that, and some common collections neglect it. Any
// other data, a damaged collection included, is returned for sfnt to judge.
func firstFont(data []byte) []byte {
	if !bytes.HasPrefix(data, []byte("ttcf")) || len(data) < firstFontAt+4 {
		return data
	}
	size := int64(len(data))
	start := int64(binary.BigEndian.Uint32(data[firstFontAt:]))
	if start+directoryHeader > size {
		return data
	}
	tables := int64(binary.BigEndian.Uint16(data[start+tableCountAt:]))
	end := start + directoryHeader + tables*tableRecord
	if end > size {
		return data
	}
	font := bytes.Clone(data[start:end])
	for i := range tables {
		record := font[directoryHeader+i*tableRecord:]
		offset := int64(binary.BigEndian.Uint32(record[tableOffsetAt:]))
		length := int64(binary.BigEndian.Uint32(record[tableLengthAt:]))
		overlapping := int64(len(font)) > 2*size // such tables could fill the memory
		if offset+length > size || overlapping {
			return data
		}
		binary.BigEndian.PutUint32(record[tableOffsetAt:], uint32(len(font)))
		font = append(font, data[offset:offset+length]...)
		for len(font)%tableAlignment != 0 {
			font = append(font, 0)
		}
	}
	return font
}

// systemFontFolders has those of Linux, macOS and Windows.
func systemFontFolders() []string {
	home, _ := os.UserHomeDir() // without one, its folders are just not found
	return []string{
		"/usr/share/fonts",
		"/usr/local/share/fonts",
		filepath.Join(home, ".local/share/fonts"),
		filepath.Join(home, ".fonts"),
		"/System/Library/Fonts",
		"/Library/Fonts",
		filepath.Join(home, "Library/Fonts"),
		`C:\Windows\Fonts`,
	}
}

// fontFiles lists the fonts in and below some folders. Those likely to have
// Chinese come first, as that is what the built-in fonts most often lack.
func fontFiles(folders []string) []string {
	chinese := regexp.MustCompile(`(?i)cjk|wqy|han|hei|song|yahei|msyh|pingfang|fallback`)
	var likely, others []string
	for _, folder := range folders {
		// What cannot be read is passed over, so the walk gives no error.
		_ = filepath.WalkDir(folder, func(path string, _ fs.DirEntry, _ error) error {
			if !slices.Contains([]string{".ttf", ".otf", ".ttc"}, strings.ToLower(filepath.Ext(path))) {
				return nil
			}
			if chinese.MatchString(filepath.Base(path)) {
				likely = append(likely, path)
			} else {
				others = append(others, path)
			}
			return nil
		})
	}
	return append(likely, others...)
}
