import java.util.*;

class Solution {
    public int[] solution(int[] heights) {
        List<Integer> lengths = new ArrayList<>();
        int length = 1;
        for (int i = 1; i < heights.length; i++) {
            if (heights[i] > heights[i - 1]) {
                length++;
            } else {
                lengths.add(length);
                length = 1;
            }
        }
        lengths.add(length);
        return lengths.stream().mapToInt(each -> each).toArray();
    }
}
