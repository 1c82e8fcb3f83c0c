package meter

import "errors"

// The limits that a caller can raise.
const (
	Steps  = "steps"
	Memory = "memory"
)

// LimitError says that a computation would go beyond a limit.
type LimitError struct {
	// Limit is "steps" or "memory" if raising that option would help.
	Limit string
	// Reason says what was asked, and what the limit is.
	Reason string
}

func (e *LimitError) Error() string { return "beyond a limit: " + e.Reason }

// IsLimit reports whether err is or wraps a [LimitError].
func IsLimit(err error) bool {
	_, ok := errors.AsType[*LimitError](err)
	return ok
}

// ErrUnfit is a kernel's answer to moves that turn out not to suit it.
var ErrUnfit = errors.New("the kernel does not fit these moves")
