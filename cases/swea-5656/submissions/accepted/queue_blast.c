// Depth-first search over columns on copies of the board; a queue carries the chain.
#include <stdio.h>
#include <string.h>

typedef struct {
    int row, col, power;
} Brick;

static const int DR[4] = {-1, 1, 0, 0};
static const int DC[4] = {0, 0, -1, 1};
static int marbles, width, height, best;

static void blast(int board[15][12], int row, int col) {
    Brick queue[180];
    int head = 0;
    int tail = 0;
    queue[tail++] = (Brick){row, col, board[row][col]};
    board[row][col] = 0;
    while (head < tail) {
        Brick brick = queue[head++];
        for (int d = 0; d < 4; d++) {
            for (int k = 1; k < brick.power; k++) {
                int r = brick.row + DR[d] * k;
                int c = brick.col + DC[d] * k;
                if (r < 0 || r >= height || c < 0 || c >= width) {
                    break;
                }
                if (board[r][c] != 0) {
                    queue[tail++] = (Brick){r, c, board[r][c]};
                    board[r][c] = 0;
                }
            }
        }
    }
}

static void settle(int board[15][12]) {
    for (int c = 0; c < width; c++) {
        int bottom = height - 1;
        for (int r = height - 1; r >= 0; r--) {
            int value = board[r][c];
            if (value != 0) {
                board[r][c] = 0;
                board[bottom][c] = value;
                bottom--;
            }
        }
    }
}

static int count(int board[15][12]) {
    int bricks = 0;
    for (int r = 0; r < height; r++) {
        for (int c = 0; c < width; c++) {
            if (board[r][c] != 0) {
                bricks++;
            }
        }
    }
    return bricks;
}

static void search(int board[15][12], int used) {
    if (used == marbles) {
        int bricks = count(board);
        if (bricks < best) {
            best = bricks;
        }
        return;
    }
    for (int c = 0; c < width; c++) {
        int next[15][12];
        memcpy(next, board, sizeof next);
        int r = 0;
        while (r < height && next[r][c] == 0) {
            r++;
        }
        if (r < height) {
            blast(next, r, c);
            settle(next);
        }
        search(next, used + 1);
    }
}

int main(void) {
    int tests;
    scanf("%d", &tests);
    for (int t = 1; t <= tests; t++) {
        int board[15][12];
        scanf("%d %d %d", &marbles, &width, &height);
        for (int r = 0; r < height; r++) {
            for (int c = 0; c < width; c++) {
                scanf("%d", &board[r][c]);
            }
        }
        best = width * height;
        search(board, 0);
        printf("#%d %d\n", t, best);
    }
    return 0;
}
