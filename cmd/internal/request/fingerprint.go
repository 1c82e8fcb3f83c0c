package request

import (
	"crypto/sha256"
	"fmt"
	"strings"

	"github.com/sprague/sprague/rules"
)

const (
	fingerprintBytes = 5  // every row of CSV carries them, and they only guard against a slip
	noTo             = -1 // stands for a To that is not set
)

// fingerprint tells a sweep from any other whose rows may differ. The shard, the
// ranking and the memory are no part of it.
//
// Files that users keep hold this value, so what is hashed must stay the same
// byte for byte. A new setting may add to it only where that setting is used.
func (s *Sweep) fingerprint(rule *rules.Rule, choices []rules.Choice) string {
	r := s.request
	q := s.question
	engine := "auto"
	if r.Reference {
		engine = "reference"
	}
	to := int64(noTo)
	if r.To != nil {
		to = *r.To
	}
	fields := []string{
		strings.TrimSpace(rule.Text()),
		fmt.Sprint(choices, r.Ranges, s.at),
		q.Where,
		engine,
		fmt.Sprint(q.Losing, q.Check, r.Misere, to, r.Heaps, r.steps()),
	}
	if r.Loopy {
		fields = append(fields, "loopy")
	}
	hash := sha256.Sum256(fmt.Appendf(nil, "%q", fields))
	return fmt.Sprintf("s%x", hash[:fingerprintBytes])
}
