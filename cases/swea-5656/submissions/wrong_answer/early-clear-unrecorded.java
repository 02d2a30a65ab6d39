// Wrong: only runs of exactly N hits are recorded, so an early clear is missed.
import java.util.ArrayDeque;
import java.util.Scanner;

class Solution {
    static final int[] DR = {-1, 1, 0, 0};
    static final int[] DC = {0, 0, 1, -1};
    static int N, W, H, min;

    public static void main(String[] args) {
        Scanner sc = new Scanner(System.in);
        int T = sc.nextInt();
        for (int tc = 1; tc <= T; tc++) {
            N = sc.nextInt();
            W = sc.nextInt();
            H = sc.nextInt();
            int[][] map = new int[H][W];
            int bricks = 0;
            for (int r = 0; r < H; r++) {
                for (int c = 0; c < W; c++) {
                    map[r][c] = sc.nextInt();
                    if (map[r][c] > 0) bricks++;
                }
            }
            min = 987654321;
            go(map, 0, bricks);
            System.out.println("#" + tc + " " + min);
        }
    }

    static void go(int[][] map, int count, int left) {
        if (count == N) {
            min = Math.min(min, left);
            return;
        }
        for (int c = 0; c < W; c++) {
            int r = 0;
            while (r < H && map[r][c] == 0) r++;
            if (r == H) continue;
            int[][] copy = map.clone();
            for (int i = 0; i < H; i++) copy[i] = map[i].clone();
            int broken = boom(copy, r, c);
            down(copy);
            go(copy, count + 1, left - broken);
        }
    }

    static int boom(int[][] map, int r, int c) {
        ArrayDeque<int[]> queue = new ArrayDeque<>();
        queue.add(new int[] {r, c, map[r][c]});
        map[r][c] = 0;
        int broken = 0;
        while (!queue.isEmpty()) {
            int[] cur = queue.poll();
            broken++;
            for (int d = 0; d < 4; d++) {
                for (int k = 1; k < cur[2]; k++) {
                    int nr = cur[0] + DR[d] * k;
                    int nc = cur[1] + DC[d] * k;
                    if (nr < 0 || nr >= H || nc < 0 || nc >= W) break;
                    if (map[nr][nc] == 0) continue;
                    queue.add(new int[] {nr, nc, map[nr][nc]});
                    map[nr][nc] = 0;
                }
            }
        }
        return broken;
    }

    static void down(int[][] map) {
        for (int c = 0; c < W; c++) {
            int to = H - 1;
            for (int r = H - 1; r >= 0; r--) {
                if (map[r][c] > 0) map[to--][c] = map[r][c];
            }
            while (to >= 0) map[to--][c] = 0;
        }
    }
}
