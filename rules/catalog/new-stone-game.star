name = "A new stone game"
about = """Discard at least one stone from a heap, then share any of its rest among the other heaps that are not empty.
Law: the player to move loses when the heaps that are not empty pair off in equal sizes.
Problems: POJ 1740."""
unordered = True

def moves(p):
    heaps = [h for h in p if h > 0]
    found = []
    for i, heap in enumerate(heaps):
        if i > 0 and heap == heaps[i - 1]:
            continue
        shares = [((), heap - 1)]  # the other heaps so far, and the stones in hand
        for other in heaps[:i] + heaps[i + 1:]:
            shares = [(q + (other + x,), rest - x) for q, rest in shares for x in range(rest + 1)]
        found += [q + (x,) if x else q for q, rest in shares for x in range(rest + 1)]
    return found

def losing(p):
    heaps = [h for h in p if h > 0]
    return heaps[0::2] == heaps[1::2]
