"""The memoized functions that a researcher writes. "memoized.py GAME N" prints the checksum of checksum.go."""
import sys
from functools import cache
from itertools import count, product
from math import gcd


def mex(values: set[int]) -> int:
    return next(v for v in count() if v not in values)


@cache
def euclid(a: int, b: int) -> int:
    if a == 0 or b == 0:
        return 0
    return mex({euclid(x, b) for x in range(a - b, -1, -b)} | {euclid(a, y) for y in range(b - a, -1, -a)})


@cache
def coprime(n: int) -> int:
    return mex({coprime(n - k) for k in range(1, n + 1) if gcd(k, n) == 1})


@cache
def turtles(n: int) -> int:
    return mex({0} | {turtles(i) for i in range(n)} | {turtles(i) ^ turtles(j) for i in range(n) for j in range(i)})


game = {"euclid": euclid, "coprime": coprime, "turtles": turtles}[sys.argv[1]]
low = high = 0
heaps = 2 if game is euclid else 1
for position in product(range(int(sys.argv[2]) + 1), repeat=heaps):
    low = (low + game(*position)) & 0xFFFF
    high = (high + low) & 0xFFFF
print(f"checksum: {high << 16 | low:X}")
