// Breadth-first search. The marbles roll separately; if they end on one cell, the one that
// travelled further steps back.
#include <stdio.h>

typedef struct {
    int row, col;
} Marble;

typedef struct {
    Marble red, blue;
    int tilts;
} State;

static const int DR[4] = {-1, 1, 0, 0};
static const int DC[4] = {0, 0, -1, 1};
static char board[10][11];
static char visited[10][10][10][10];
static State queue[4096];
static int tail;

static int in_hole(Marble marble) {
    return board[marble.row][marble.col] == 'O';
}

static int roll(Marble *marble, int d) {
    int distance = 0;
    while (!in_hole(*marble) && board[marble->row + DR[d]][marble->col + DC[d]] != '#') {
        marble->row += DR[d];
        marble->col += DC[d];
        distance++;
    }
    return distance;
}

static void push(Marble red, Marble blue, int tilts) {
    if (!visited[red.row][red.col][blue.row][blue.col]) {
        visited[red.row][red.col][blue.row][blue.col] = 1;
        queue[tail++] = (State){red, blue, tilts};
    }
}

static int search(void) {
    for (int head = 0; head < tail; head++) {
        State state = queue[head];
        if (state.tilts >= 10) {
            break;
        }
        for (int d = 0; d < 4; d++) {
            Marble red = state.red;
            Marble blue = state.blue;
            int red_distance = roll(&red, d);
            int blue_distance = roll(&blue, d);
            if (in_hole(blue)) {
                continue;
            }
            if (in_hole(red)) {
                return state.tilts + 1;
            }
            if (red.row == blue.row && red.col == blue.col) {
                if (red_distance > blue_distance) {
                    red.row -= DR[d];
                    red.col -= DC[d];
                } else {
                    blue.row -= DR[d];
                    blue.col -= DC[d];
                }
            }
            push(red, blue, state.tilts + 1);
        }
    }
    return -1;
}

int main(void) {
    int rows, cols;
    Marble red, blue;
    scanf("%d %d", &rows, &cols);
    for (int r = 0; r < rows; r++) {
        scanf("%s", board[r]);
        for (int c = 0; c < cols; c++) {
            if (board[r][c] == 'R') {
                red = (Marble){r, c};
            }
            if (board[r][c] == 'B') {
                blue = (Marble){r, c};
            }
        }
    }
    push(red, blue, 0);
    printf("%d\n", search());
    return 0;
}
