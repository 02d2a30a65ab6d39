import java.util.*;

public class Load {
    static Object kept;

    static int descend(int depth) {
        return depth == 0 ? 0 : descend(depth - 1) + 1;
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        String what = in.next();
        int n = in.nextInt();
        if (what.equals("descend") || what.equals("overflow")) descend(n);
        if (what.equals("threads"))
            for (int i = 0; i < n; i++) new Thread(null, () -> descend(1000), "", 1 << 26).start();
        if (what.equals("hoard")) kept = new byte[n][1 << 20];
        if (what.equals("grab")) kept = new byte[n << 20];
        if (what.equals("grab-thread")) {
            new Thread(() -> System.out.println(new byte[n << 20].length)).start();
            return;
        }
        if (what.equals("churn")) {
            byte[][] ring = new byte[n * 1024][];
            for (int i = 0; i < ring.length * 4; i++) ring[i % ring.length] = new byte[1000];
        }
        System.out.println(1);
    }
}
