// Wrong: a tilt is skipped when red is against a wall.
import java.util.ArrayDeque;
import java.util.Queue;
import java.util.Scanner;

class Main {
    static final int[] DR = {1, 0, -1, 0};
    static final int[] DC = {0, -1, 0, 1};
    static char[][] map;

    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        int n = sc.nextInt();
        int m = sc.nextInt();
        map = new char[n][];
        int[] red = null;
        int[] blue = null;
        for (int r = 0; r < n; r++) {
            map[r] = sc.next().toCharArray();
            for (int c = 0; c < m; c++) {
                if (map[r][c] == 'R') red = new int[] {r, c};
                if (map[r][c] == 'B') blue = new int[] {r, c};
            }
        }
        System.out.println(bfs(red, blue));
    }

    static int[] roll(int r, int c, int d) {
        int distance = 0;
        while (map[r][c] != 'O' && map[r + DR[d]][c + DC[d]] != '#') {
            r += DR[d];
            c += DC[d];
            distance++;
        }
        return new int[] {r, c, distance};
    }

    static int bfs(int[] red, int[] blue) {
        boolean[][][][] visited = new boolean[10][10][10][10];
        Queue<int[]> queue = new ArrayDeque<>();
        visited[red[0]][red[1]][blue[0]][blue[1]] = true;
        queue.add(new int[] {red[0], red[1], blue[0], blue[1], 0});
        while (!queue.isEmpty()) {
            int[] cur = queue.poll();
            if (cur[4] == 10) break;
            for (int d = 0; d < 4; d++) {
                if (map[cur[0] + DR[d]][cur[1] + DC[d]] == '#') continue;
                red = roll(cur[0], cur[1], d);
                blue = roll(cur[2], cur[3], d);
                if (map[blue[0]][blue[1]] == 'O') continue;
                if (map[red[0]][red[1]] == 'O') return cur[4] + 1;
                if (red[0] == blue[0] && red[1] == blue[1]) {
                    int[] behind = red[2] > blue[2] ? red : blue;
                    behind[0] -= DR[d];
                    behind[1] -= DC[d];
                }
                if (visited[red[0]][red[1]][blue[0]][blue[1]]) continue;
                visited[red[0]][red[1]][blue[0]][blue[1]] = true;
                queue.add(new int[] {red[0], red[1], blue[0], blue[1], cur[4] + 1});
            }
        }
        return -1;
    }
}
