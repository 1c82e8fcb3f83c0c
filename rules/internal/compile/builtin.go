package compile

import (
	"math"
	"math/big"
	"slices"

	"github.com/sprague/sprague/rules/internal/syntax"
)

func (c *compiler) builtinSet(n *node) setFn {
	var arg operand
	if len(n.args) > 0 {
		arg = c.number(n.args[0])
	}
	switch n.op {
	case "divisors":
		return func(m *machine) set { return listed(m.divisors(m.small(n.at, arg.get(m)))) }
	case "digits":
		return func(m *machine) set { return listed(m.digits(arg.get(m))) }
	case "primes":
		return func(*machine) set { return primes(n.at) }
	case "squares", "cubes", "triangular":
		return func(*machine) set { return figurate(n.at, n.op) }
	}
	return func(m *machine) set {
		base := int64(2)
		if n.op == "powers" {
			if base = m.small(n.at, arg.get(m)); base < 1 {
				m.fail(n.at, "powers needs a base of at least 1, not %d", base)
			}
		}
		if base <= 1 {
			return listed([]int64{1})
		}
		return geometric(n.op, base)
	}
}

func (m *machine) divisors(x int64) []int64 {
	x = max(x, -x)
	var small, large []int64
	for d, root := int64(1), isqrt(x); d <= root && m.step(1); d++ {
		if x%d == 0 {
			if small = append(small, d); d*d != x {
				large = append(large, x/d)
			}
		}
	}
	slices.Reverse(large)
	return append(small, large...)
}

func (m *machine) digits(x int64) (digits []int64) {
	var seen uint
	if x >= 0 {
		for seen = 1 << (x % 10); x > 0; x /= 10 {
			seen |= 1 << (x % 10)
		}
	} else {
		for _, digit := range new(big.Int).Abs(m.unbox(x)).String() {
			seen |= 1 << (digit - '0')
		}
	}
	m.step(10)
	digits = make([]int64, 0, 10)
	for d := range int64(10) {
		if seen>>d&1 == 1 {
			digits = append(digits, d)
		}
	}
	return digits
}

func primes(at syntax.Pos) set {
	s := &stream{known: 1}
	s.list = func(m *machine, limit int64) []int64 {
		estimate := 1.2*float64(limit)/math.Log(float64(limit)) + 8
		if !m.room(at, int(min(estimate, 2*maxMembers))) {
			return nil
		}
		found := append(make([]int64, 0, int(estimate)), 2)
		const segment = 1 << 15 // odd numbers
		composite := make([]bool, min(segment, limit/2+1))
		for lo := int64(3); lo <= limit && m.step(int64(len(composite))); lo += 2 * segment {
			clear(composite)
			count := min(segment, (limit-lo)/2+1)
			strike := func(p int64) {
				first := max(p, (lo+p-1)/p|1) * p
				for i := (first - lo) / 2; i < count; i += p {
					composite[i] = true
				}
			}
			for _, p := range found[1:] {
				if p*p >= lo+2*count {
					break
				}
				strike(p)
			}
			for i, struck := range composite[:count] {
				if p := lo + 2*int64(i); !struck {
					if found = append(found, p); lo == 3 {
						strike(p)
					}
				}
			}
		}
		return found
	}
	s.has = func(m *machine, x int64) bool {
		if x >= 0 && x <= max(s.known, 1<<24) {
			list := m.upTo(set{stream: s}, x).list
			return list != nil && list[len(list)-1] == x
		}
		n := m.unbox(x)
		words := int64(len(n.Bits()))
		return m.step(2000*words*words*words) && n.ProbablyPrime(0) // exact below 2^64
	}
	return set{stream: s}
}

// figurate is the squares, the cubes or the triangular numbers.
func figurate(at syntax.Pos, name string) set {
	term := func(k *big.Int) *big.Int {
		square := new(big.Int).Mul(k, k)
		switch name {
		case "cubes":
			return square.Mul(square, k)
		case "triangular":
			return square.Rsh(square.Add(square, k), 1)
		}
		return square
	}
	// count is the number of members up to x.
	count := func(m *machine, x *big.Int) *big.Int {
		k := new(big.Int)
		for bit := x.BitLen()/2 + 1; bit >= 0 && m.step(20+int64(x.BitLen())); bit-- {
			if term(k.SetBit(k, bit, 1)).Cmp(x) > 0 {
				k.SetBit(k, bit, 0)
			}
		}
		return k
	}
	s := &stream{}
	s.list = func(m *machine, limit int64) (members []int64) {
		n := count(m, big.NewInt(limit)).Int64()
		if !m.room(at, int(min(n, 2*maxMembers))) {
			return nil
		}
		for k := int64(1); k <= n; k++ {
			switch name {
			case "cubes":
				members = append(members, k*k*k)
			case "triangular":
				members = append(members, k*(k+1)/2)
			default:
				members = append(members, k*k)
			}
		}
		return members
	}
	s.has = func(m *machine, x int64) bool {
		if x >= 0 && x < 1<<32 {
			list := m.upTo(set{stream: s}, x).list
			return list != nil && list[len(list)-1] == x
		}
		n := m.unbox(x)
		return n.Sign() > 0 && term(count(m, n)).Cmp(n) == 0
	}
	return set{stream: s}
}

// geometric is the Fibonacci numbers, the factorials or the powers of base.
func geometric(name string, base int64) set {
	// terms visits the members while visit asks for more.
	terms := func(visit func(*big.Int) bool) {
		before, x := big.NewInt(1), big.NewInt(1)
		for k := int64(2); visit(x); k++ {
			switch name {
			case "fibonacci":
				before, x = x, before.Add(before, x)
			case "factorials":
				x.Mul(x, big.NewInt(k))
			default:
				x.Mul(x, big.NewInt(base))
			}
		}
	}
	s := &stream{known: math.MaxInt64}
	terms(func(x *big.Int) bool {
		if x.IsInt64() {
			s.members = append(s.members, x.Int64())
		}
		return x.IsInt64()
	})
	s.has = func(m *machine, x int64) (found bool) {
		if x >= boxed {
			_, found = slices.BinarySearch(s.members, x)
			return found
		}
		terms(func(term *big.Int) bool {
			order := term.Cmp(m.unbox(x))
			found = order == 0
			return order < 0 && m.step(int64(len(term.Bits())))
		})
		return found
	}
	return set{stream: s}
}
