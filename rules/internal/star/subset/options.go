package subset

import "github.com/sprague/sprague/grundy"

// AnyWidth allows positions of any length.
const AnyWidth = -1

// Options are those of one position. They last until the next call of their function.
type Options struct {
	numbers []int64
	parts   []value // rows, option after option
	counts  []int   // of each option's parts

	sum []grundy.Position // space that is kept between calls
}

// Options reads the result for p as a list of options, and reports whether it is one.
// Each part must have so many coordinates, or AnyWidth.
func (f *Function) Options(p []int64, width int, options *Options) bool {
	m := &f.machine
	result := f.call(p)
	options.parts = options.parts[:0]
	options.counts = options.counts[:0]
	for i := 0; i < m.length(result) && m.step(1); i++ {
		option := m.at(result, i)
		if option.kind == integer && len(p) > 1 { // it could be an option or a part of one
			return false
		}
		if option.kind != sum {
			options.parts = append(options.parts, m.position(option, width))
			options.counts = append(options.counts, 1)
			continue
		}
		for _, part := range m.items[option.at:][:option.length] {
			options.parts = append(options.parts, m.position(part, width))
		}
		options.counts = append(options.counts, int(option.length))
	}
	options.numbers = m.numbers
	return !m.declined
}

// position makes a row of an integer, or of a sequence of integers.
func (m *machine) position(v value, width int) value {
	if v.kind == integer {
		v = m.row([]int64{v.at})
	}
	v = m.asTuple(v)
	if v.kind != row || width != AnyWidth && int(v.length) != width {
		return m.decline()
	}
	m.step(1 + int(v.length)/numbersPerStep)
	return v
}

// Give hands the options on.
func (o *Options) Give(to grundy.Moves) {
	parts := o.parts
	for _, count := range o.counts {
		if count == 1 {
			to.To(o.position(parts[0]))
		} else {
			o.sum = o.sum[:0]
			for _, part := range parts[:count] {
				o.sum = append(o.sum, o.position(part))
			}
			to.Split(o.sum...)
		}
		parts = parts[count:]
	}
}

func (o *Options) position(row value) grundy.Position { return o.numbers[row.at:][:row.length] }
