// An exported arrow function, with LeetCode's containers and an example call.
export const fewest = (grid) => {
  const n = grid.length;
  const free = (row, col) => grid[row]?.[col] === 0;
  const [heap, seen] = [new MinPriorityQueue((state) => state[0]), new Set()];
  for (heap.enqueue([0, 0, 0, 0]); !heap.isEmpty(); ) {
    const [moves, row, col, up] = heap.dequeue();
    const key = `${row},${col},${up}`;
    if (seen.has(key) || !free(row, col) || !free(row + up, col + 1 - up)) continue;
    if (row === n - 1 && col === n - 2 && !up) return moves;
    seen.add(key);
    const next = new Queue([[row, col + 1, up], [row + 1, col, up]]);
    if (free(row + 1, col + 1)) next.enqueue([row, col, 1 - up]);
    while (!next.isEmpty()) heap.enqueue([moves + 1, ...next.dequeue()]);
  }
  return -1;
};

console.log(fewest([[0, 0], [0, 0]]));
