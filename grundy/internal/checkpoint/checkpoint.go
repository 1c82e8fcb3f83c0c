// Package checkpoint reads and writes the file that docs/checkpoints.md
// describes. A format that has been released must stay readable.
//
// The file is a header, five arrays for each table, and a SHA-256 sum of all
// that. Numbers are little-endian.
package checkpoint

import (
	"crypto/sha256"
	"errors"

	"github.com/sprague/sprague/grundy/internal/cells"
	"github.com/sprague/sprague/grundy/internal/partial"
)

const (
	magic   = "SPRAGUE\n"
	version = 1
	// chunkLength is how many numbers package binary gets at a time, as it makes
	// a copy of them.
	chunkLength = 1 << 14
)

// ErrDamaged says that a checkpoint is not as it was written.
var ErrDamaged = errors.New("it is damaged")

// State is what a checkpoint holds.
type State struct {
	Fingerprint [sha256.Size]byte
	Tables      []*partial.Table
}

// A fileHeader starts the file.
type fileHeader struct {
	Magic       [len(magic)]byte
	Version     uint32
	Fingerprint [sha256.Size]byte
}

// An arrayHeader comes before each array.
type arrayHeader struct {
	Width uint8 // of a number, in bytes
	Count uint64
}

type integer interface{ cells.Cell | int64 | uint64 }

// words is the number of words that hold so many bits.
func words(bits int) int { return (bits + 63) / 64 }
