# Wrong: the board is not put back before the next column is tried.
dy = [-1, 1, 0, 0]
dx = [0, 0, -1, 1]


def crash(arr, y, x):
    size = arr[y][x]
    arr[y][x] = 0
    for d in range(4):
        for i in range(1, size):
            ny, nx = y + dy[d] * i, x + dx[d] * i
            if 0 <= ny < H and 0 <= nx < W and arr[ny][nx]:
                crash(arr, ny, nx)


def down(arr):
    for x in range(W):
        bottom = H - 1
        for y in range(H - 1, -1, -1):
            if arr[y][x]:
                arr[y][x], arr[bottom][x] = arr[bottom][x], arr[y][x]
                bottom -= 1


def dfs(arr, depth):
    global ans
    ans = min(ans, sum(v > 0 for row in arr for v in row))
    if depth == N or ans == 0:
        return
    for x in range(W):
        for y in range(H):
            if arr[y][x]:
                crash(arr, y, x)
                down(arr)
                dfs(arr, depth + 1)
                break


T = int(input())
for tc in range(1, T + 1):
    N, W, H = map(int, input().split())
    ans = W * H
    dfs([list(map(int, input().split())) for _ in range(H)], 0)
    print(f"#{tc} {ans}")
