// The generator of the usual bash loop: a uniform marbles board for the seed given, or any seed.
#include <cstdio>
#include <cstdlib>
#include <random>
#include <string>
#include <vector>

int main(int argc, char **argv) {
    std::mt19937 random(argc > 1 ? std::atoi(argv[1]) : std::random_device()());
    int height = 4 + random() % 7, width = 4 + random() % 7;
    std::vector<std::string> rows(height, std::string(width, '#'));
    for (int row = 1; row < height - 1; row++)
        for (int column = 1; column < width - 1; column++)
            if (random() % 4) rows[row][column] = '.';
    for (char piece : {'R', 'B', 'O'}) {
        char *cell;
        do cell = &rows[1 + random() % (height - 2)][1 + random() % (width - 2)];
        while (*cell != '.' && *cell != '#');
        *cell = piece;
    }
    std::printf("%d %d\n", height, width);
    for (const std::string &row : rows) std::puts(row.c_str());
}
