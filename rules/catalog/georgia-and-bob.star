name = "Georgia and Bob"
about = """Coins lie on the squares 1, 2, …; slide one to the left, never onto or past another.
Law: Nim on every second gap, from the right.
Problems: POJ 1704."""
unordered = True

def legal(p):
    return not p or p[0] >= 1 and len(set(p)) == len(p)

def moves(p):
    return [p[:i] + (square,) + p[i + 1:] for i in range(len(p)) for square in range(p[i - 1] + 1 if i else 1, p[i])]

def grundy(p):
    coins = (0,) * (len(p) % 2) + p  # an odd coin pairs with the edge
    value = 0
    for left, right in zip(coins[0::2], coins[1::2]):
        value ^= right - left - 1
    return value
