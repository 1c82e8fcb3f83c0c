package meter

import "fmt"

// Fits checks that working space of this size may be allocated.
func (m *Meter) Fits(bytes float64) error {
	need := float64(m.held) + bytes
	allowed := float64(m.memory)
	if need <= allowed {
		return nil
	}
	if m.MachineMemory != nil && need > float64(m.MachineMemory()) {
		return &LimitError{Reason: "this needs " + size(need) + " of memory or more, which this machine does not have"}
	}
	reason := fmt.Sprintf("this needs %s of memory or more, and %s is allowed", size(need), size(allowed))
	return &LimitError{Limit: Memory, Reason: reason}
}

// Hold accounts for memory that stays allocated, or frees it if negative.
func (m *Meter) Hold(bytes int64) error {
	if bytes > 0 {
		if err := m.Fits(float64(bytes)); err != nil {
			return err
		}
	}
	m.held += bytes
	return nil
}

// Held is the memory accounted for so far.
func (m *Meter) Held() int64 { return m.held }

// size writes a number of bytes with three digits and a unit.
func size(bytes float64) string {
	for _, unit := range []string{"B", "kB", "MB", "GB", "TB", "PB"} {
		if bytes < 999.5 { // or else it would round to four digits
			return fmt.Sprintf("%.3g %s", bytes, unit)
		}
		bytes /= 1000
	}
	return fmt.Sprintf("%.3g EB", bytes)
}
