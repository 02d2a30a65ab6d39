# Wrong: bricks never fall.
from collections import deque

DIRS = [(0, -1), (1, 0), (0, 1), (-1, 0)]


def shoot(grid, col):
    h, w = len(grid), len(grid[0])
    grid = [row[:] for row in grid]
    top = next((r for r in range(h) if grid[r][col]), None)
    if top is None:
        return grid
    q = deque([(top, col, grid[top][col])])
    grid[top][col] = 0
    while q:
        r, c, power = q.popleft()
        for dr, dc in DIRS:
            for k in range(1, power):
                nr, nc = r + dr * k, c + dc * k
                if 0 <= nr < h and 0 <= nc < w and grid[nr][nc]:
                    q.append((nr, nc, grid[nr][nc]))
                    grid[nr][nc] = 0
    return grid


def count(grid):
    return sum(len(row) - row.count(0) for row in grid)


def solve(grid, n):
    best = count(grid)
    for col in range(len(grid[0])):
        if n == 0 or best == 0:
            break
        best = min(best, solve(shoot(grid, col), n - 1))
    return best


for tc in range(1, int(input()) + 1):
    N, W, H = map(int, input().split())
    bricks = [list(map(int, input().split())) for _ in range(H)]
    print(f"#{tc} {solve(bricks, N)}")
