//! A plain function that borrows its grid, with an example call.
#![allow(dead_code)]

fn fewest(grid: &[Vec<u8>]) -> i64 {
    let n = grid.len();
    let free = |row: usize, col: usize| row < n && col < n && grid[row][col] == 0;
    let (mut seen, mut queue) = (HashSet::new(), VecDeque::from([(0, 0, 0, 0)]));
    while let Some((row, col, up, moves)) = queue.pop_front() {
        if free(row, col) && free(row + up, col + 1 - up) && seen.insert((row, col, up)) {
            if (row, col, up) == (n - 1, n - 2, 0) {
                return moves;
            }
            queue.extend([(row, col + 1, up, moves + 1), (row + 1, col, up, moves + 1)]);
            queue.extend(free(row + 1, col + 1).then_some((row, col, 1 - up, moves + 1)));
        }
    }
    -1
}

fn main() {
    println!("{}", fewest(&[vec![0, 0], vec![0, 0]]));
}
