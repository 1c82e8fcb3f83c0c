package cells

import "github.com/sprague/sprague/grundy/internal/meter"

// A Filler computes g[from:] from g[:from] for the kernel k, and returns how
// many values are final. Stopping early without an error asks for wider cells.
type Filler[K comparable, T Cell] func(m *meter.Meter, k K, g []T, from int) (int, error)

// Extend lengthens a to n values with one filler at three widths.
// After an error, a holds the values that were finished.
func Extend[K comparable](
	m *meter.Meter, a *Array, n int, k K,
	f8 Filler[K, uint8], f16 Filler[K, uint16], f32 Filler[K, uint32],
) error {
	done := a.Len()
	if done >= n {
		return nil
	}
	err := a.Resize(m, n)
	for err == nil && done < n {
		switch a.Width() {
		case 1:
			done, err = f8(m, k, a.U8, done)
		case 2:
			done, err = f16(m, k, a.U16, done)
		default:
			done, err = f32(m, k, a.U32, done)
		}
		if err == nil && done < n {
			err = a.Widen(m)
		}
	}
	_ = a.Resize(m, done) // shortening cannot fail
	return err
}
