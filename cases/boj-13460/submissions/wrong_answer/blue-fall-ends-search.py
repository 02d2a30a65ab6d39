# Wrong: one tilt that sinks blue ends the whole search.
def roll(cells, pos, step):
    while cells[pos] != "O" and cells[pos + step] != "#":
        pos += step
    return pos


def solve(cells, m):
    level = [(cells.index("R"), cells.index("B"))]
    seen = set(level)
    for turn in range(1, 11):
        following = []
        for red, blue in level:
            for step in (-1, -m, m, 1):
                r, b = roll(cells, red, step), roll(cells, blue, step)
                if cells[b] == "O":
                    return -1
                if cells[r] == "O":
                    return turn
                if r == b:
                    if abs(r - red) > abs(b - blue):
                        r -= step
                    else:
                        b -= step
                if (r, b) not in seen:
                    seen.add((r, b))
                    following.append((r, b))
        level = following
    return -1


height, width = map(int, input().split())
print(solve("".join(input().strip() for _ in range(height)), width))
