package repeat

// The evidence that Observe asks for. With less, chance would often explain it.
const (
	leastTerms   = 32
	leastPeriods = 4
	headShare    = 4 // the terms before the start are at most this fraction of all
)

// An Arithmetic sequence has g[i+Period] = g[i] + Saltus from Start on.
type Arithmetic struct {
	Period, Start int
	Saltus        int64
}

// Observe finds the least period, with or without a saltus, for which there
// is ample evidence: it holds over the last three quarters of g, which are at
// least 4 periods and 24 terms.
func Observe[T Integer](g []T) (found Arithmetic, ok bool) {
	if len(g) < leastTerms {
		return found, false
	}
	// The differences repeat with or without a saltus. Wrapping keeps equal ones equal.
	differences := make([]T, len(g)-1)
	for i := range differences {
		differences[i] = g[i+1] - g[i]
	}
	period, _, ok := Find(differences, len(differences)/2)
	if !ok {
		return found, false
	}
	start := len(g) - 1 - period
	saltus := int64(g[start+period]) - int64(g[start])
	for start > 0 && int64(g[start-1+period])-int64(g[start-1]) == saltus {
		start--
	}
	ample := start <= len(g)/headShare && leastPeriods*period <= len(g)-start && saltus >= 0
	return Arithmetic{Period: period, Start: start, Saltus: saltus}, ample
}
