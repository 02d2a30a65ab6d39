// Plays every sequence of columns, read as a number in base W, and counts what it destroys.
// A blast first marks its bricks; a sweep then removes them from the top down.
#include <cstdio>
#include <cstring>

static int n, w, h;
static char start[180];
static char grid[180];
static bool marked[180];

static int larger(int a, int b) {
    return a > b ? a : b;
}

static void mark(int cell) {
    if (grid[cell] == 0 || marked[cell]) {
        return;
    }
    marked[cell] = true;
    int row = cell / w;
    int col = cell % w;
    int reach = grid[cell] - 1;
    for (int r = larger(0, row - reach); r <= row + reach && r < h; r++) {
        mark(r * w + col);
    }
    for (int c = larger(0, col - reach); c <= col + reach && c < w; c++) {
        mark(row * w + c);
    }
}

static int sweep() {
    int destroyed = 0;
    for (int cell = 0; cell < w * h; cell++) {
        if (marked[cell]) {
            marked[cell] = false;
            destroyed++;
            for (int gap = cell; gap >= w; gap -= w) {
                grid[gap] = grid[gap - w];
            }
            grid[cell % w] = 0;
        }
    }
    return destroyed;
}

static int drop(int col) {
    for (int cell = col; cell < w * h; cell += w) {
        if (grid[cell] > 0) {
            mark(cell);
            return sweep();
        }
    }
    return 0;
}

static int play(int sequence) {
    std::memcpy(grid, start, sizeof grid);
    int destroyed = 0;
    for (int i = 0; i < n; i++) {
        destroyed += drop(sequence % w);
        sequence /= w;
    }
    return destroyed;
}

int main() {
    int tests;
    std::scanf("%d", &tests);
    for (int t = 1; t <= tests; t++) {
        std::scanf("%d %d %d", &n, &w, &h);
        int bricks = 0;
        for (int cell = 0; cell < w * h; cell++) {
            int value;
            std::scanf("%d", &value);
            start[cell] = value;
            if (value > 0) {
                bricks++;
            }
        }
        int sequences = 1;
        for (int i = 0; i < n; i++) {
            sequences *= w;
        }
        int most = 0;
        for (int sequence = 0; sequence < sequences; sequence++) {
            most = larger(most, play(sequence));
        }
        std::printf("#%d %d\n", t, bricks - most);
    }
    return 0;
}
