# Tries every column for every marble on a deep copy of the board, with no pruning.
import copy
from collections import deque

DIRECTIONS = ((-1, 0), (1, 0), (0, -1), (0, 1))


def blast(board, row, col):
    height, width = len(board), len(board[0])
    queue = deque([(row, col, board[row][col])])
    board[row][col] = 0
    while queue:
        row, col, power = queue.popleft()
        for dr, dc in DIRECTIONS:
            for k in range(1, power):
                r, c = row + dr * k, col + dc * k
                if 0 <= r < height and 0 <= c < width and board[r][c]:
                    queue.append((r, c, board[r][c]))
                    board[r][c] = 0


def settle(board):
    for col in range(len(board[0])):
        bricks = [row[col] for row in board if row[col]]
        for row in reversed(board):
            row[col] = bricks.pop() if bricks else 0


def fewest(board, marbles):
    if marbles == 0:
        return sum(len(row) - row.count(0) for row in board)
    results = []
    for col in range(len(board[0])):
        after = copy.deepcopy(board)
        for row in range(len(after)):
            if after[row][col]:
                blast(after, row, col)
                settle(after)
                break
        results.append(fewest(after, marbles - 1))
    return min(results)


for case in range(1, int(input()) + 1):
    n, _, h = map(int, input().split())
    start = [list(map(int, input().split())) for _ in range(h)]
    print(f"#{case} {fewest(start, n)}")
