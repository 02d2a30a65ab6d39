// Depth-first search that keeps one board for each depth and carries the brick count down.
import java.util.Scanner;

public class Solution {
    static int n, w, h, best;
    static int[][][] boards;

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int tests = in.nextInt();
        for (int t = 1; t <= tests; t++) {
            n = in.nextInt();
            w = in.nextInt();
            h = in.nextInt();
            boards = new int[n + 1][h][w];
            best = 0;
            for (int r = 0; r < h; r++) {
                for (int c = 0; c < w; c++) {
                    boards[0][r][c] = in.nextInt();
                    if (boards[0][r][c] > 0) best++;
                }
            }
            search(0, best);
            System.out.println("#" + t + " " + best);
        }
    }

    static void search(int depth, int left) {
        best = Math.min(best, left);
        if (depth == n) return;
        int[][] board = boards[depth];
        int[][] next = boards[depth + 1];
        for (int c = 0; c < w && best > 0; c++) {
            int top = 0;
            while (top < h && board[top][c] == 0) top++;
            if (top == h) continue;
            for (int r = 0; r < h; r++) System.arraycopy(board[r], 0, next[r], 0, w);
            int broken = blast(next, top, c);
            if (depth + 1 < n) settle(next);
            search(depth + 1, left - broken);
        }
    }

    static int blast(int[][] board, int r, int c) {
        if (r < 0 || r >= h || c < 0 || c >= w || board[r][c] == 0) return 0;
        int power = board[r][c];
        board[r][c] = 0;
        int broken = 1;
        for (int k = 1; k < power; k++) {
            broken += blast(board, r - k, c) + blast(board, r + k, c);
            broken += blast(board, r, c - k) + blast(board, r, c + k);
        }
        return broken;
    }

    static void settle(int[][] board) {
        for (int c = 0; c < w; c++) {
            int bottom = h - 1;
            for (int r = h - 1; r >= 0; r--) {
                if (board[r][c] > 0) board[bottom--][c] = board[r][c];
            }
            while (bottom >= 0) board[bottom--][c] = 0;
        }
    }
}
