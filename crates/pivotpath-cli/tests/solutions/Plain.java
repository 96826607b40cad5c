// A public class in a package, with a static method, LeetCode's Pair and an example call.
package practice.grids;

public class Plain {
    private static int fewest(int[][] grid) {
        int n = grid.length;
        BiPredicate<Integer, Integer> free = (row, col) -> row < n && col < n && grid[row][col] == 0;
        Set<List<Integer>> seen = new HashSet<>();
        Deque<Pair<List<Integer>, Integer>> queue = new ArrayDeque<>();
        for (queue.add(new Pair<>(List.of(0, 0, 0), 0)); !queue.isEmpty(); ) {
            var next = queue.remove();
            int row = next.getKey().get(0), col = next.getKey().get(1), up = next.getKey().get(2);
            if (!free.test(row, col) || !free.test(row + up, col + 1 - up) || !seen.add(next.getKey())) continue;
            if (row == n - 1 && col == n - 2 && up == 0) return next.getValue();
            int moves = next.getValue() + 1;
            queue.add(new Pair<>(List.of(row, col + 1, up), moves));
            queue.add(new Pair<>(List.of(row + 1, col, up), moves));
            if (free.test(row + 1, col + 1)) queue.add(new Pair<>(List.of(row, col, 1 - up), moves));
        }
        return -1;
    }

    public static void main(String[] args) {
        System.out.println(fewest(new int[][] {{0, 0}, {0, 0}}));
    }
}
