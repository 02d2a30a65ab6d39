// Wrong: only runs of exactly N hits are recorded, and "never recorded" prints 0.
#include <cstdio>

struct Board {
    int a[15][12];
};
struct Brick {
    int r, c, power;
};

const int INF = 987654321;
const int dr[] = {0, 1, 0, -1};
const int dc[] = {1, 0, -1, 0};
int n, w, h, best;

void explode(Board &b, int row, int col) {
    Brick pending[180];
    int size = 0;
    pending[size++] = {row, col, b.a[row][col]};
    b.a[row][col] = 0;
    while (size > 0) {
        Brick cur = pending[--size];
        for (int d = 0; d < 4; d++) {
            int r = cur.r, c = cur.c;
            for (int k = 1; k < cur.power; k++) {
                r += dr[d];
                c += dc[d];
                if (r < 0 || r >= h || c < 0 || c >= w) break;
                if (b.a[r][c] == 0) continue;
                pending[size++] = {r, c, b.a[r][c]};
                b.a[r][c] = 0;
            }
        }
    }
}

Board settled(const Board &b) {
    Board result = {};
    for (int c = 0; c < w; c++) {
        int to = h;
        for (int r = h - 1; r >= 0; r--) {
            if (b.a[r][c] != 0) result.a[--to][c] = b.a[r][c];
        }
    }
    return result;
}

void solve(const Board &b, int shots) {
    if (shots == n) {
        int count = 0;
        for (int r = 0; r < h; r++) {
            for (int c = 0; c < w; c++) count += b.a[r][c] != 0;
        }
        if (count < best) best = count;
        return;
    }
    for (int c = 0; c < w; c++) {
        Board next = b;
        int r = 0;
        while (r < h && b.a[r][c] == 0) r++;
        if (r == h) continue;
        explode(next, r, c);
        solve(settled(next), shots + 1);
    }
}

int main() {
    int tests;
    scanf("%d", &tests);
    for (int t = 1; t <= tests; t++) {
        Board b = {};
        scanf("%d %d %d", &n, &w, &h);
        for (int r = 0; r < h; r++) {
            for (int c = 0; c < w; c++) scanf("%d", &b.a[r][c]);
        }
        best = INF;
        solve(b, 0);
        if (best == INF) best = 0;
        printf("#%d %d\n", t, best);
    }
}
