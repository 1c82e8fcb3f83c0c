package rays

import "slices"

// lines numbers the lines of one direction. A line is named by the point at
// which it enters the first coordinate that the direction moves in. Along a
// row the numbers go up by one, unless the lines lie in the row.
type lines struct {
	step []int64
	axis int // that first coordinate
	// extent is the box of those points. They may lie outside the grid, so each
	// other coordinate is shifted up by as much as maxSteps steps can take from it.
	extent   []int
	maxSteps int // the most steps that fit along the axis
	// The line of p is offset + weights·p, less stepWeight for each step that p lies along the axis.
	weights            []int
	offset, stepWeight int
}

func newLines(g grid, step []int64) lines {
	l := lines{step: step, axis: slices.IndexFunc(step, positive), extent: slices.Clone(g.size)}
	l.maxSteps = (g.size[l.axis] - 1) / int(step[l.axis])
	for c := range l.extent {
		l.extent[c] += l.maxSteps * int(step[c])
	}
	l.extent[l.axis] = int(step[l.axis])
	l.weights = make([]int, len(step))
	weight := 1
	for c, extent := range slices.Backward(l.extent) {
		l.weights[c] = weight
		l.stepWeight += weight * int(step[c])
		if c != l.axis {
			l.offset += weight * l.maxSteps * int(step[c])
		}
		weight *= extent
	}
	return l
}

// through is the number of the line through the first position of the row at p.
func (l *lines) through(p []int) int {
	steps := p[l.axis]
	if l.step[l.axis] > 1 { // a division would cost more than all else
		steps /= int(l.step[l.axis])
	}
	line := l.offset - steps*l.stepWeight
	for c, x := range p {
		line += x * l.weights[c]
	}
	return line
}
