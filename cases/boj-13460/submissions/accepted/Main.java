// Breadth-first search. Red rolls, then blue, then red again in case blue was in its way.
import java.util.ArrayDeque;
import java.util.Scanner;

public class Main {
    static final int FALLEN = -1;
    static String cells = "";

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int n = in.nextInt();
        int m = in.nextInt();
        for (int r = 0; r < n; r++) cells += in.next();
        System.out.println(solve(m));
    }

    static int roll(int cell, int step, int other) {
        while (cell != FALLEN && cells.charAt(cell + step) != '#' && cell + step != other) {
            cell = cells.charAt(cell + step) == 'O' ? FALLEN : cell + step;
        }
        return cell;
    }

    static int solve(int width) {
        boolean[][] seen = new boolean[cells.length()][cells.length()];
        ArrayDeque<int[]> queue = new ArrayDeque<>();
        queue.add(new int[] {cells.indexOf('R'), cells.indexOf('B'), 0});
        while (!queue.isEmpty() && queue.peek()[2] < 10) {
            int[] state = queue.poll();
            for (int step : new int[] {-width, 1, width, -1}) {
                int red = roll(state[0], step, state[1]);
                int blue = roll(state[1], step, red);
                red = roll(red, step, blue);
                if (blue == FALLEN) continue;
                if (red == FALLEN) return state[2] + 1;
                if (!seen[red][blue]) {
                    seen[red][blue] = true;
                    queue.add(new int[] {red, blue, state[2] + 1});
                }
            }
        }
        return -1;
    }
}
