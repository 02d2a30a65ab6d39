# Wrong: the limit of ten tilts is overlooked.
from collections import deque

N, M = map(int, input().split())
board = [input().strip() for _ in range(N)]
where = {board[y][x]: (y, x) for y in range(N) for x in range(M)}


def move(y, x, dy, dx):
    steps = 0
    while board[y + dy][x + dx] != "#" and board[y][x] != "O":
        y += dy
        x += dx
        steps += 1
    return y, x, steps


def bfs():
    start = where["R"] + where["B"]
    visited = {start}
    q = deque([(*start, 0)])
    while q:
        ry, rx, by, bx, depth = q.popleft()
        for dy, dx in [(-1, 0), (0, 1), (0, -1), (1, 0)]:
            nry, nrx, red_steps = move(ry, rx, dy, dx)
            nby, nbx, blue_steps = move(by, bx, dy, dx)
            if board[nby][nbx] == "O":
                continue
            if board[nry][nrx] == "O":
                return depth + 1
            if (nry, nrx) == (nby, nbx):
                if red_steps > blue_steps:
                    nry, nrx = nry - dy, nrx - dx
                else:
                    nby, nbx = nby - dy, nbx - dx
            state = (nry, nrx, nby, nbx)
            if state not in visited:
                visited.add(state)
                q.append((*state, depth + 1))
    return -1


print(bfs())
