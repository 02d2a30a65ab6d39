// Wrong: a state counts as seen by red's position alone.
#include <stdio.h>

struct state {
    int ry, rx, by, bx, count;
} queue[4100];

int N, M;
char map[11][11];
char visited[10][10];
int dy[4] = {0, 1, 0, -1};
int dx[4] = {-1, 0, 1, 0};

int move(int *y, int *x, int d) {
    int steps = 0;
    while (map[*y + dy[d]][*x + dx[d]] != '#' && map[*y][*x] != 'O') {
        *y += dy[d];
        *x += dx[d];
        steps++;
    }
    return steps;
}

int bfs(struct state s) {
    int front = 0, rear = 0;
    queue[rear++] = s;
    visited[s.ry][s.rx] = 1;
    while (front < rear) {
        struct state cur = queue[front++];
        if (cur.count >= 10) break;
        for (int d = 0; d < 4; d++) {
            s = cur;
            s.count++;
            int red_steps = move(&s.ry, &s.rx, d);
            int blue_steps = move(&s.by, &s.bx, d);
            if (map[s.by][s.bx] == 'O') continue;
            if (map[s.ry][s.rx] == 'O') return s.count;
            if (s.ry == s.by && s.rx == s.bx) {
                if (red_steps > blue_steps) {
                    s.ry -= dy[d];
                    s.rx -= dx[d];
                } else {
                    s.by -= dy[d];
                    s.bx -= dx[d];
                }
            }
            if (visited[s.ry][s.rx]) continue;
            visited[s.ry][s.rx] = 1;
            queue[rear++] = s;
        }
    }
    return -1;
}

int main(void) {
    struct state start = {0};
    scanf("%d %d", &N, &M);
    for (int y = 0; y < N; y++) {
        scanf("%s", map[y]);
        for (int x = 0; x < M; x++) {
            if (map[y][x] == 'R') start.ry = y, start.rx = x;
            if (map[y][x] == 'B') start.by = y, start.bx = x;
        }
    }
    printf("%d\n", bfs(start));
    return 0;
}
