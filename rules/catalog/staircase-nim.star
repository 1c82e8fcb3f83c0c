name = "Staircase Nim"
about = """The heaps stand on steps 1, 2, …; move any number of coins one step down. From step 1 they leave the game.
Law: Nim on the odd steps."""

def moves(p):
    found = [(left,) + p[1:] for left in range(p[0])] if p else []
    for i in range(1, len(p)):
        found += [p[:i - 1] + (p[i - 1] + x, p[i] - x) + p[i + 1:] for x in range(1, p[i] + 1)]
    return found

def grundy(p):
    value = 0
    for heap in p[0::2]:
        value ^= heap
    return value
