# Wrong: both marbles may stop on one cell.
from collections import deque

N, M = map(int, input().split())
board = [input().strip() for _ in range(N)]
where = {board[y][x]: (y, x) for y in range(N) for x in range(M)}


def move(y, x, dy, dx):
    while board[y + dy][x + dx] != "#" and board[y][x] != "O":
        y += dy
        x += dx
    return y, x


def bfs():
    start = where["R"] + where["B"]
    visited = {start}
    q = deque([(*start, 0)])
    while q:
        ry, rx, by, bx, depth = q.popleft()
        if depth >= 10:
            break
        for dy, dx in [(-1, 0), (0, 1), (0, -1), (1, 0)]:
            nry, nrx = move(ry, rx, dy, dx)
            nby, nbx = move(by, bx, dy, dx)
            if board[nby][nbx] == "O":
                continue
            if board[nry][nrx] == "O":
                return depth + 1
            state = (nry, nrx, nby, nbx)
            if state not in visited:
                visited.add(state)
                q.append((*state, depth + 1))
    return -1


print(bfs())
