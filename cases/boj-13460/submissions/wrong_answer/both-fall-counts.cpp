// Wrong: red falling first wins although blue follows.
#include <cstdio>

const int FALLEN = 0;
const int STEPS[] = {-10, -1, 10, 1};
char board[100];
int best = 11;

int roll(int pos, int step, int other) {
    while (board[pos + step] != '#' && pos + step != other) {
        pos += step;
        if (board[pos] == 'O') return FALLEN;
    }
    return pos;
}

void dfs(int red, int blue, int tilts) {
    if (tilts + 1 >= best) return;
    for (int step : STEPS) {
        int r, b;
        if (red * step > blue * step) {
            r = roll(red, step, blue);
            if (r == FALLEN) {
                best = tilts + 1;
                return;
            }
            b = roll(blue, step, r);
        } else {
            b = roll(blue, step, red);
            r = roll(red, step, b);
        }
        if (b == FALLEN) continue;
        if (r == FALLEN) {
            best = tilts + 1;
            return;
        }
        if (r != red || b != blue) dfs(r, b, tilts + 1);
    }
}

int main() {
    int n, m, red = 0, blue = 0;
    scanf("%d %d", &n, &m);
    for (int i = 0; i < n; i++) {
        for (int j = 0; j < m; j++) {
            int pos = i * 10 + j;
            scanf(" %c", &board[pos]);
            if (board[pos] == 'R') red = pos;
            if (board[pos] == 'B') blue = pos;
        }
    }
    dfs(red, blue, 0);
    printf("%d\n", best > 10 ? -1 : best);
}
