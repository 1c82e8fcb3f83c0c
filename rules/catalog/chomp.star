name = "Chomp"
about = """A position is the lengths of the rows of a bar of chocolate. Eat a square with all that lie above it and to its right; the corner square is poisoned and stays."""
unordered = True

def moves(p):
    # The longest row, with the corner, comes last.
    return [
        tuple([min(row, length) for row in p[:i + 1]]) + p[i + 1:]
        for i in range(len(p))
        for length in range(1 if i == len(p) - 1 else 0, p[i])
    ]
