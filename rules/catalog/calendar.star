name = "The calendar game"
about = """Go to the next day, or to the same day of the next month. Reaching 2001-11-04 wins, and it may not be passed.
Law: the player to move wins when month plus day is even, and on 30 September and 30 November.
Problems: POJ 1082."""
position = ["y", "m", "d"]
ranges = {"y": (1998, 2001), "m": (1, 12), "d": (1, 31)}

def days(y, m):
    leap = y % 4 == 0 and (y % 100 != 0 or y % 400 == 0)
    return (29 if leap else 28) if m == 2 else 30 if m in (4, 6, 9, 11) else 31

def legal(p):
    y, m, d = p
    return 1 <= m and m <= 12 and 1 <= d and d <= days(y, m) and y >= 1900 and p <= (2001, 11, 4)

def moves(p):
    y, m, d = p
    month = (y, m + 1) if m < 12 else (y + 1, 1)
    return [(y, m, d + 1) if d < days(y, m) else month + (1,), month + (d,)]

def losing(p):
    y, m, d = p
    return (m + d) % 2 == 1 and (m, d) not in ((9, 30), (11, 30))
