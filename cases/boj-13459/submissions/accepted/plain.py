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
    tilts = {start: 0}
    queue = deque([start])
    while queue and tilts[queue[0]] < 10:
        state = queue.popleft()
        for dr, dc in ((0, 1), (1, 0), (0, -1), (-1, 0)):
            red, red_distance = roll(state[0], dr, dc)
            blue, blue_distance = roll(state[1], dr, dc)
            if blue == hole:
                continue
            if red == hole:
                return 1
            if red == blue:
                if red_distance > blue_distance:
                    red = (red[0] - dr, red[1] - dc)
                else:
                    blue = (blue[0] - dr, blue[1] - dc)
            if (red, blue) not in tilts:
                tilts[red, blue] = tilts[state] + 1
                queue.append((red, blue))
    return 0


print(solve())
