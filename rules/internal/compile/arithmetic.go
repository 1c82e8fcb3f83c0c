package compile

import (
	"cmp"
	"math"
	"math/big"
	"math/bits"

	"github.com/sprague/sprague/rules/internal/syntax"
)

// A number below boxed is a handle on one of the machine's big integers, so
// that claims are exact at any size and still run on the closures that moves
// use. Equal numbers have equal handles.
const boxed = math.MinInt64 + 1<<32

func (m *machine) unbox(x int64) *big.Int {
	if x < boxed {
		return m.bigs[x-math.MinInt64]
	}
	return big.NewInt(x)
}

func (m *machine) box(at syntax.Pos, x *big.Int) int64 {
	switch {
	case x.IsInt64() && x.Int64() >= boxed:
		return x.Int64()
	case !m.exact:
		return m.overflow(at)
	case x.BitLen() > maxBits:
		return m.beyond(at, "a number has more than %d bits", maxBits)
	}
	key := string(append(x.Bytes(), byte(x.Sign())))
	handle, ok := m.boxes[key]
	if !ok {
		if m.boxes == nil {
			m.boxes = map[string]int64{}
		}
		handle = math.MinInt64 + int64(len(m.bigs))
		m.bigs, m.boxes[key] = append(m.bigs, x), handle
		m.hold(int64(2*len(key) + 128))
	}
	return handle
}

func (m *machine) compare(x, y int64) int {
	if min(x, y) < boxed {
		return m.unbox(x).Cmp(m.unbox(y))
	}
	return cmp.Compare(x, y)
}

// small demands a number of 64 bits.
func (m *machine) small(at syntax.Pos, x int64) int64 {
	if x < boxed {
		return m.overflow(at)
	}
	return x
}

func add(x, y int64) (int64, bool) {
	sum := x + y
	return sum, (sum^x)&(sum^y) >= 0 && min(x, y, sum) >= boxed
}

func subtract(x, y int64) (int64, bool) {
	difference := x - y
	return difference, (x^y)&(x^difference) >= 0 && min(x, y, difference) >= boxed
}

func multiply(x, y int64) (int64, bool) {
	if uint64(x|y) < 1<<31 {
		return x * y, true
	}
	return multiplyLarge(x, y)
}

func multiplyLarge(x, y int64) (int64, bool) {
	hi, lo := bits.Mul64(uint64(x), uint64(y))
	product := int64(lo)
	return product, int64(hi)-(x>>63)&y-(y>>63)&x == product>>63 && min(x, y, product) >= boxed
}

func floorDiv(x, y int64) int64 {
	if x%y != 0 && (x < 0) != (y < 0) {
		return x/y - 1
	}
	return x / y
}

func power(x, y int64) (result int64, ok bool) {
	for result, ok = 1, true; y > 0 && ok; y >>= 1 {
		if y&1 == 1 {
			result, ok = multiply(result, x)
		}
		if y > 1 && ok {
			x, ok = multiply(x, x)
		}
	}
	return result, ok
}

func gcd(x, y int64) int64 {
	// Stein's method: shifts are quicker than division.
	a, b := uint64(max(x, -x)), uint64(max(y, -y))
	if a == 0 || b == 0 {
		return int64(a | b)
	}
	twos := bits.TrailingZeros64(a | b)
	for a >>= bits.TrailingZeros64(a); b != 0; a, b = min(a, b), max(a, b)-min(a, b) {
		b >>= bits.TrailingZeros64(b) & 63
	}
	return int64(a << twos)
}

func isqrt(x int64) int64 {
	r := uint64(math.Sqrt(float64(x)))
	for r*r > uint64(x) {
		r--
	}
	for (r+1)*(r+1) <= uint64(x) {
		r++
	}
	return int64(r)
}

// apply is any operation on one or two numbers, in full. Closures try the
// common cases first, and come here for the rest.
func (m *machine) apply(at syntax.Pos, op string, x, y int64) int64 {
	if m.err != nil {
		return 0
	}
	a, b, z := m.unbox(x), m.unbox(y), new(big.Int)
	words := int64(len(a.Bits()) + len(b.Bits()))
	m.step(20 + words + words*words/16)
	switch op {
	case "+":
		z.Add(a, b)
	case "-":
		z.Sub(a, b)
	case "neg":
		z.Neg(a)
	case "abs":
		z.Abs(a)
	case "*":
		z.Mul(a, b)
	case "&":
		z.And(a, b)
	case "|":
		z.Or(a, b)
	case "xor":
		z.Xor(a, b)
	case "gcd":
		z.GCD(nil, nil, a, b)
	case "/", "%", "ceildiv":
		if y == 0 {
			return m.fail(at, "division by zero")
		}
		z = divide(op, a, b)
	case "**", "<<", ">>":
		return m.scale(at, op, a, b)
	case "valuation":
		if b.Cmp(big.NewInt(2)) < 0 {
			return m.fail(at, "valuation needs a base of at least 2, not %v", b)
		}
		var count int64
		for rest := new(big.Int).Set(a); rest.Sign() != 0 && m.step(words); count++ {
			if rest.QuoRem(rest, b, z); z.Sign() != 0 {
				break
			}
		}
		return count
	default:
		if a.Sign() < 0 {
			return m.fail(at, "%s of the negative number %v", op, a)
		}
		z = measure(op, a)
	}
	return m.box(at, z)
}

func divide(op string, a, b *big.Int) *big.Int {
	q, r := new(big.Int).QuoRem(a, b, new(big.Int))
	if r.Sign() != 0 && r.Sign() != b.Sign() {
		q.Sub(q, big.NewInt(1))
		r.Add(r, b)
	}
	if op == "%" {
		return r
	} else if op == "ceildiv" && r.Sign() != 0 {
		q.Add(q, big.NewInt(1))
	}
	return q
}

func (m *machine) scale(at syntax.Pos, op string, a, b *big.Int) int64 {
	if b.Sign() < 0 {
		return m.fail(at, "%s needs a right side of at least 0, not %v", op, b)
	}
	count := int64(2*maxBits) + int64(b.Bit(0)) // stands for anything larger
	if b.IsInt64() && b.Int64() < count {
		count = b.Int64()
	}
	size := count
	switch {
	case op == ">>" || a.Sign() == 0:
		size = 0
	case op == "**":
		size = count * int64(a.BitLen()-1)
	}
	switch m.step(size / 16); {
	case size > 64 && !m.exact:
		return m.overflow(at)
	case size > maxBits:
		return m.beyond(at, "a number has more than %d bits", maxBits)
	case op == "**":
		return m.box(at, new(big.Int).Exp(a, big.NewInt(count), nil))
	case op == "<<":
		return m.box(at, new(big.Int).Lsh(a, uint(count)))
	}
	return m.box(at, new(big.Int).Rsh(a, uint(count)))
}

func measure(op string, a *big.Int) *big.Int {
	count := 0
	switch op {
	case "isqrt":
		return new(big.Int).Sqrt(a)
	case "bitlen":
		count = a.BitLen()
	case "popcount":
		for _, word := range a.Bits() {
			count += bits.OnesCount(uint(word))
		}
	case "digitsum":
		for _, digit := range a.String() {
			count += int(digit - '0')
		}
	}
	return big.NewInt(int64(count))
}

// quick is the common case of an operation, or nil if it has none.
func quick(op string) func(x, y int64) (int64, bool) {
	switch op {
	case "&":
		return func(x, y int64) (int64, bool) { return x & y, x|y >= 0 }
	case "|":
		return func(x, y int64) (int64, bool) { return x | y, x|y >= 0 }
	case "xor":
		return func(x, y int64) (int64, bool) { return x ^ y, x|y >= 0 }
	case "<<":
		return func(x, y int64) (int64, bool) {
			return x << (y & 63), x|y >= 0 && y < int64(bits.LeadingZeros64(uint64(x)))
		}
	case ">>":
		return func(x, y int64) (int64, bool) { return x >> min(uint64(y), 63), x|y >= 0 }
	case "**":
		return func(x, y int64) (int64, bool) {
			result, ok := power(x, y)
			return result, ok && y >= 0
		}
	case "gcd":
		return func(x, y int64) (int64, bool) { return gcd(x, y), min(x, y) >= boxed }
	case "neg":
		return func(x, _ int64) (int64, bool) { return -x, min(x, -x) >= boxed }
	case "abs":
		return func(x, _ int64) (int64, bool) { return max(x, -x), x >= boxed }
	case "isqrt":
		return func(x, _ int64) (int64, bool) { return isqrt(max(x, 0)), x >= 0 }
	case "bitlen":
		return func(x, _ int64) (int64, bool) { return int64(bits.Len64(uint64(x))), x >= 0 }
	case "popcount":
		return func(x, _ int64) (int64, bool) { return int64(bits.OnesCount64(uint64(x))), x >= 0 }
	case "digitsum":
		return func(x, _ int64) (sum int64, ok bool) {
			for ok = x >= 0; x > 0; x /= 10 {
				sum += x % 10
			}
			return sum, ok
		}
	case "valuation":
		return func(x, base int64) (count int64, ok bool) {
			for ok = x >= 0 && base >= 2; ok && x > 0 && x%base == 0; x /= base {
				count++
			}
			return count, ok
		}
	case "ceildiv":
		return func(x, y int64) (int64, bool) { return -floorDiv(-max(x, 0), max(y, 1)), x >= 0 && y > 0 }
	}
	return nil
}
