package simd

import "github.com/sprague/sprague/grundy/internal/bitset"

// Block is the number of heaps that Strike takes at once.
const Block = 256

// Lanes has a bit for each heap of a block.
type Lanes [Block / 64]uint64

// groupSize is the number of probes that share one shift.
const groupSize = 8

// Probes are distances in bits, which may be negative. The zero value has none.
type Probes struct {
	groups []probeGroup
	count  int
	// For each shift, its latest group and how many more probes that has room for.
	latest, room [8]int
}

// A probeGroup has probes that differ by whole bytes, so that the assembly can join
// their bits first and shift them once. Until it is full it repeats its first probe.
type probeGroup struct {
	bytes [groupSize]int32
	shift uint32
}

// Len is the number of probes.
func (p *Probes) Len() int { return p.count }

// Add adds the probe for a distance. The earlier ones are, by and large, tried first.
func (p *Probes) Add(distance int) {
	bytes, shift := int32(distance>>3), distance&7
	if p.room[shift] == 0 {
		group := probeGroup{shift: uint32(shift)}
		for i := range group.bytes {
			group.bytes[i] = bytes
		}
		p.latest[shift] = len(p.groups)
		p.room[shift] = groupSize
		p.groups = append(p.groups, group)
	}
	p.groups[p.latest[shift]].bytes[groupSize-p.room[shift]] = bytes
	p.room[shift]--
	p.count++
}

// Strike clears each bit j of asked for which planes has the bit a probe beyond
// at+j. At is a multiple of 64. The caller sees to it that those bits, and 64
// more, lie in planes.
func Strike(asked *Lanes, planes bitset.Set, at int, probes *Probes) {
	if probes.count > 0 && hasAVX2() {
		strikeAVX2(asked, &planes[at/64], &probes.groups[0], len(probes.groups))
		return
	}
	strikePortable(asked, planes, at, probes)
}

func strikePortable(asked *Lanes, planes bitset.Set, at int, probes *Probes) {
	for w, left := range asked {
		for i := 0; left != 0 && i < len(probes.groups); i++ {
			group := &probes.groups[i]
			for _, bytes := range &group.bytes {
				left &^= planes.Window(at + 64*w + 8*int(bytes) + int(group.shift))
			}
		}
		asked[w] = left
	}
}
