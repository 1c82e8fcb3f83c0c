package subset

const (
	// mostSteps ends a call within milliseconds, and within tens of megabytes. The
	// interpreter, which knows the real limits, takes over.
	mostSteps = 1 << 20
	// mostCalls is how many may be under way.
	mostCalls = 200
	callSteps = 4
	// numbersPerStep is how many numbers of a row are copied in a step.
	numbersPerStep = 4
)

// A machine holds all that a call changes.
type machine struct {
	numbers []int64 // of rows and spans
	items   []value // of tuples, sums and lists
	lists   []header

	stack  []value // variables, arguments, and the items of what is being built
	frame  int     // where the variables of the innermost call start
	calls  int
	result value // of the latest return

	steps int64
	// declined ends every loop. What is worked out until then means nothing.
	declined bool
}

// An extent is how much of a machine's arrays is in use.
type extent struct{ numbers, items, lists int }

func (m *machine) extent() extent {
	return extent{numbers: len(m.numbers), items: len(m.items), lists: len(m.lists)}
}

// restart drops all values but those within an extent.
func (m *machine) restart(kept extent) {
	m.numbers = m.numbers[:kept.numbers]
	m.items = m.items[:kept.items]
	m.lists = m.lists[:kept.lists]
	m.stack = m.stack[:0]
	m.steps = 0
	m.declined = false
}

// decline leaves the call to the interpreter. Its result stands for any value.
func (m *machine) decline() value {
	m.declined = true
	return value{}
}

// step counts work, and reports whether the call may go on.
func (m *machine) step(count int) bool {
	m.steps += int64(count)
	if m.steps > mostSteps {
		m.declined = true
	}
	return !m.declined
}

func (m *machine) push(v value) { m.stack = append(m.stack, v) }

// pushEach evaluates expressions onto the stack, and returns where they start.
func (m *machine) pushEach(expressions []expression) (base int) {
	base = len(m.stack)
	for _, evaluate := range expressions {
		m.push(evaluate(m))
	}
	return base
}

// pushItems puts the items of a sequence on the stack, and returns where they start.
func (m *machine) pushItems(sequence value) (base int) {
	base = len(m.stack)
	length := m.length(sequence)
	if m.step(length) {
		for i := range length {
			m.push(m.at(sequence, i))
		}
	}
	return base
}

// pop takes all from base on off the stack. It lasts until the next push.
func (m *machine) pop(base int) []value {
	popped := m.stack[base:]
	m.stack = m.stack[:base]
	return popped
}

// call applies f to the arguments on the stack from base on, and pops them.
func (m *machine) call(f *function, base int) value {
	given := len(m.stack) - base
	required := f.params - len(f.defaults)
	if given < required || given > f.params || m.calls == mostCalls || !m.step(callSteps+f.variables) {
		m.pop(base)
		return m.decline()
	}
	m.stack = append(m.stack, f.defaults[given-required:]...)
	for range f.variables - f.params {
		m.push(value{})
	}
	outer := m.frame
	m.frame = base
	m.calls++
	if f.body(m) != returns || m.declined { // the latest result may be of an earlier call
		m.result = value{kind: none}
	}
	m.calls--
	m.frame = outer
	m.pop(base)
	return m.result
}
