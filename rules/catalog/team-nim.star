name = "Team Nim"
about = """A position is S, M1, …, M2n. The players of two teams move in turn, player i taking from 1 to Mi of the S stones; taking the last stone loses.
Problems: POJ 2068."""
misere = True

def legal(p):
    return len(p) >= 2

def moves(p):
    limits = p[2:] + p[1:2]  # the next player comes first
    return [(left,) + limits for left in range(max(p[0] - p[1], 0), p[0])]
