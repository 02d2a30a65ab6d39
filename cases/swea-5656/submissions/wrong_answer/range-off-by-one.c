// Wrong: a brick numbered v reaches v cells instead of v - 1.
#include <stdio.h>
#include <string.h>

int N, W, H, answer;
int map[16][16];
int dy[4] = {0, 0, 1, -1};
int dx[4] = {-1, 1, 0, 0};

void boom(int y, int x) {
    int power = map[y][x];
    map[y][x] = 0;
    for (int d = 0; d < 4; d++) {
        for (int k = 1; k <= power; k++) {
            int ny = y + dy[d] * k, nx = x + dx[d] * k;
            if (ny < 0 || nx < 0 || ny >= H || nx >= W) break;
            if (map[ny][nx]) boom(ny, nx);
        }
    }
}

void fall(void) {
    for (int x = 0; x < W; x++) {
        int floor = H - 1;
        for (int y = H - 1; y >= 0; y--) {
            if (!map[y][x]) continue;
            int brick = map[y][x];
            map[y][x] = 0;
            map[floor--][x] = brick;
        }
    }
}

void dfs(int depth) {
    int left = 0;
    for (int y = 0; y < H; y++)
        for (int x = 0; x < W; x++) left += map[y][x] != 0;
    if (left < answer) answer = left;
    if (depth == N || answer == 0) return;

    int saved[16][16];
    memcpy(saved, map, sizeof map);
    for (int x = 0; x < W; x++) {
        int y = 0;
        while (y < H && !map[y][x]) y++;
        if (y == H) continue;
        boom(y, x);
        fall();
        dfs(depth + 1);
        memcpy(map, saved, sizeof map);
    }
}

int main(void) {
    int T;
    scanf("%d", &T);
    for (int tc = 1; tc <= T; tc++) {
        scanf("%d %d %d", &N, &W, &H);
        memset(map, 0, sizeof map);
        for (int y = 0; y < H; y++)
            for (int x = 0; x < W; x++) scanf("%d", &map[y][x]);
        answer = W * H;
        dfs(0);
        printf("#%d %d\n", tc, answer);
    }
    return 0;
}
