// Breadth-first search, a level at a time, on cell numbers. The marble in front rolls first
// and then blocks the other.
#include <cstdio>
#include <vector>

const int CELLS = 100;
const int FALLEN = -1;

static char cells[CELLS];
static bool seen[CELLS * CELLS];

static int roll(int cell, int step, int other) {
    while (cells[cell + step] != '#' && cell + step != other) {
        cell += step;
        if (cells[cell] == 'O') {
            return FALLEN;
        }
    }
    return cell;
}

static int fewest_tilts(int start, int width) {
    const int steps[4] = {1, width, -1, -width};
    std::vector<int> level = {start};
    for (int tilts = 1; tilts <= 10; tilts++) {
        std::vector<int> next;
        for (int state : level) {
            for (int step : steps) {
                int red = state / CELLS;
                int blue = state % CELLS;
                if ((red > blue) == (step > 0)) {
                    red = roll(red, step, blue);
                    blue = roll(blue, step, red);
                } else {
                    blue = roll(blue, step, red);
                    red = roll(red, step, blue);
                }
                if (blue == FALLEN) {
                    continue;
                }
                if (red == FALLEN) {
                    return tilts;
                }
                int reached = red * CELLS + blue;
                if (!seen[reached]) {
                    seen[reached] = true;
                    next.push_back(reached);
                }
            }
        }
        level.swap(next);
    }
    return -1;
}

int main() {
    int height, width;
    std::scanf("%d %d", &height, &width);
    int start = 0;
    for (int cell = 0; cell < height * width; cell++) {
        std::scanf(" %c", &cells[cell]);
        if (cells[cell] == 'R') {
            start += cell * CELLS;
        } else if (cells[cell] == 'B') {
            start += cell;
        }
    }
    std::printf("%d\n", fewest_tilts(start, width));
    return 0;
}
