package meter

// projectedAfter is the part of the budget that must have been counted before the
// rest is judged by it.
const projectedAfter = 16

// A projection remembers the first tick of some work.
type projection struct {
	ticked bool
	done   int
	steps  int64
}

// WithinProjected is Within for work that ticks its way to Total, and whose later
// entries cost no less than the earlier. It gives up as soon as the rest cannot fit.
func (m *Meter) WithinProjected(budget int64, f func() error) error {
	outer := m.projection
	m.projection = &projection{}
	defer func() { m.projection = outer }()
	return m.Within(budget, f)
}

func (p *projection) exceeds(m *Meter, done int) bool {
	if !p.ticked || done < p.done { // a kernel may start again, with wider cells
		*p = projection{ticked: true, done: done, steps: m.steps}
		return false
	}
	counted := m.steps - p.steps
	if done == p.done || counted < m.budget/projectedAfter {
		return false
	}
	perEntry := float64(counted) / float64(done-p.done)
	return perEntry*float64(m.Total-int64(done)) > float64(m.Left())
}
