// Columns are stacks, bottom first. The blast recurses; the search stops at a clear board.
#include <stdio.h>

typedef struct {
    int size[12];
    char brick[12][15];
} Wall;

static int width;

static void strike(Wall *wall, int x, int y) {
    if (x < 0 || x >= width || y < 0 || y >= wall->size[x]) {
        return;
    }
    int power = wall->brick[x][y];
    wall->brick[x][y] = 0;
    for (int k = 1; k < power; k++) {
        strike(wall, x - k, y);
        strike(wall, x + k, y);
        strike(wall, x, y - k);
        strike(wall, x, y + k);
    }
}

// Closes the gaps in every stack and returns the number of bricks.
static int compact(Wall *wall) {
    int total = 0;
    for (int x = 0; x < width; x++) {
        int kept = 0;
        for (int y = 0; y < wall->size[x]; y++) {
            if (wall->brick[x][y] > 0) {
                wall->brick[x][kept] = wall->brick[x][y];
                kept++;
            }
        }
        wall->size[x] = kept;
        total += kept;
    }
    return total;
}

static int fewest(Wall wall, int marbles) {
    int best = compact(&wall);
    if (marbles == 0) {
        return best;
    }
    for (int x = 0; x < width && best > 0; x++) {
        if (wall.size[x] == 0) {
            continue;
        }
        Wall next = wall;
        strike(&next, x, next.size[x] - 1);
        int left = fewest(next, marbles - 1);
        if (left < best) {
            best = left;
        }
    }
    return best;
}

int main(void) {
    int tests;
    scanf("%d", &tests);
    for (int t = 1; t <= tests; t++) {
        int marbles, height;
        Wall wall;
        scanf("%d %d %d", &marbles, &width, &height);
        for (int y = height - 1; y >= 0; y--) {
            for (int x = 0; x < width; x++) {
                scanf(" %c", &wall.brick[x][y]);
                wall.brick[x][y] -= '0';
            }
        }
        for (int x = 0; x < width; x++) {
            wall.size[x] = height;
        }
        printf("#%d %d\n", t, fewest(wall, marbles));
    }
    return 0;
}
