name = "Moore's Nim"
about = """Take from at least one and at most k heaps.
Law: the player to move loses when, in each binary place, the number of ones is a multiple of k+1."""
k = param("k", 2)
unordered = True

def moves(p):
    found = [((), 0)]  # the heaps so far, and how many of them changed
    for heap in p:
        found = [(q + (heap,), used) for q, used in found] + [(q + (x,), used + 1) for q, used in found if used < k for x in range(heap)]
    return [q for q, used in found if used > 0]

def losing(p):
    while any(p):
        if len([h for h in p if h % 2]) % (k + 1):
            return False
        p = [h // 2 for h in p]
    return True
