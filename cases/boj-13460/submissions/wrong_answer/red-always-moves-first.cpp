// Wrong: red always rolls first, so it stops against blue, which then rolls away.
#include <cstdio>

const int FALLEN = 0;
const int STEPS[] = {-10, 1, -1, 10};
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
        int r = roll(red, step, blue);
        int b = roll(blue, step, r);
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
