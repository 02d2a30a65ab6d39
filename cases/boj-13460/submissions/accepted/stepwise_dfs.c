// Depth-limited search that alternates axes, since a second tilt along one axis undoes the
// first. The marbles move on the grid itself, a cell at a time.
#include <stdio.h>

typedef struct {
    char cell[10][10];
    int red_fell, blue_fell;
} Board;

static int n, m;
static int best = 11;

// Moves the marble at (y, x), if there is one and its way is free, and says whether it did.
static int step(Board *board, int y, int x, int dy, int dx) {
    char marble = board->cell[y][x];
    if (marble != 'R' && marble != 'B') {
        return 0;
    }
    char ahead = board->cell[y + dy][x + dx];
    if (ahead == '.') {
        board->cell[y + dy][x + dx] = marble;
    } else if (ahead != 'O') {
        return 0;
    } else if (marble == 'R') {
        board->red_fell = 1;
    } else {
        board->blue_fell = 1;
    }
    board->cell[y][x] = '.';
    return 1;
}

static void tilt(Board *board, int dy, int dx) {
    int moved;
    do {
        moved = 0;
        for (int y = 1; y < n - 1; y++) {
            for (int x = 1; x < m - 1; x++) {
                moved += step(board, y, x, dy, dx);
            }
        }
    } while (moved > 0);
}

static void search(Board board, int dy, int dx, int tilts) {
    if (tilts >= best) {
        return;
    }
    tilt(&board, dy, dx);
    if (board.blue_fell) {
        return;
    }
    if (board.red_fell) {
        best = tilts;
    } else {
        search(board, dx, dy, tilts + 1);
        search(board, -dx, -dy, tilts + 1);
    }
}

int main(void) {
    static Board board;
    scanf("%d %d", &n, &m);
    for (int y = 0; y < n; y++) {
        for (int x = 0; x < m; x++) {
            scanf(" %c", &board.cell[y][x]);
        }
    }
    search(board, 0, -1, 1);
    search(board, 0, 1, 1);
    search(board, -1, 0, 1);
    search(board, 1, 0, 1);
    if (best > 10) {
        best = -1;
    }
    printf("%d\n", best);
    return 0;
}
