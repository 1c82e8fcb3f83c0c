package subtract

import "github.com/sprague/sprague/grundy/internal/cells"

const (
	// Lanes is how many heaps have marks that fit the first-level cache together.
	Lanes = 64
	// ByteRoom is the least room for the marks of a heap: all the values of a byte.
	ByteRoom = 256
)

// Cells is Count cells of a table, from First on and Stride apart.
type Cells struct{ First, Stride, Count int }

// Mark notes what g has so many cells back from each of some cells. Each of those
// has a row of marks, one for each value below room.
func Mark[T cells.Cell](rows []byte, room int, g []T, from Cells, back []int64) {
	if from.Count == Lanes && from.Stride == 1 && room == ByteRoom {
		markBytes((*[Lanes * ByteRoom]byte)(rows), g, from.First, back)
		return
	}
	for _, amount := range back {
		option := from.First - int(amount)
		for row := 0; row < from.Count*room; row += room {
			rows[row+int(g[option])] = 1
			option += from.Stride
		}
	}
}

// markBytes is Mark with sizes that the compiler knows, which leaves a load and
// a store for each option. It is unrolled, with eight loads before their eight
// stores, so that no store delays a load.
func markBytes[T cells.Cell](rows *[Lanes * ByteRoom]byte, g []T, n int, amounts []int64) {
	const row = ByteRoom
	for _, amount := range amounts {
		options := (*[Lanes]T)(g[n-int(amount):])
		for j := 0; j < Lanes; j += 8 {
			o := (*[8]T)(options[j:])
			r := (*[8 * row]byte)(rows[j*row:])
			v0, v1, v2, v3 := uint8(o[0]), uint8(o[1]), uint8(o[2]), uint8(o[3])
			v4, v5, v6, v7 := uint8(o[4]), uint8(o[5]), uint8(o[6]), uint8(o[7])
			r[0*row+int(v0)], r[1*row+int(v1)], r[2*row+int(v2)], r[3*row+int(v3)] = 1, 1, 1, 1
			r[4*row+int(v4)], r[5*row+int(v5)], r[6*row+int(v6)], r[7*row+int(v7)] = 1, 1, 1, 1
		}
	}
}
