# Breadth-first search over the positions of both marbles.
from collections import deque

n, m = map(int, input().split())
board = [input().strip() for _ in range(n)]


def find(mark):
    return next((r, c) for r in range(n) for c in range(m) if board[r][c] == mark)


def roll(marble, dr, dc):
    r, c = marble
    distance = 0
    while board[r][c] != "O" and board[r + dr][c + dc] != "#":
        r, c, distance = r + dr, c + dc, distance + 1
    return (r, c), distance


def solve():
    hole = find("O")
    start = (find("R"), find("B"))
    tilts = {start: ""}
    queue = deque([start])
    while queue and len(tilts[queue[0]]) < 10:
        state = queue.popleft()
        for letter, dr, dc in (("R", 0, 1), ("D", 1, 0), ("L", 0, -1), ("U", -1, 0)):
            red, red_distance = roll(state[0], dr, dc)
            blue, blue_distance = roll(state[1], dr, dc)
            if blue == hole:
                continue
            if red == hole:
                return f"{len(tilts[state]) + 1}\n{tilts[state]}{letter}"
            if red == blue:
                if red_distance > blue_distance:
                    red = (red[0] - dr, red[1] - dc)
                else:
                    blue = (blue[0] - dr, blue[1] - dc)
            if (red, blue) not in tilts:
                tilts[red, blue] = tilts[state] + letter
                queue.append((red, blue))
    return -1


print(solve())
