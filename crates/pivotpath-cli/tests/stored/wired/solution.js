// Breadth-first search for the snake (LeetCode 1210).
//
//     pivotpath judge -- node examples/solution.js

// ---- Paste your own function over this one. ----

function minimumMoves(grid) {
  const n = grid.length;
  const free = (row, col) => row < n && col < n && grid[row][col] === 0;

  // A state is the tail's cell and the pose: 1 for upright. The cell alone is not enough.
  const seen = new Uint8Array(n * n * 2);
  seen[0] = 1;
  const queue = [[0, 0, 0, 0]];
  for (const [row, col, upright, moves] of queue) {
    if (row === n - 1 && col === n - 2 && !upright) return moves;
    const options = [[row, col + 1, upright], [row + 1, col, upright]];
    // A turn swings through the diagonal cell.
    if (free(row + 1, col + 1)) options.push([row, col, 1 - upright]);
    for (const [r, c, up] of options) {
      const state = (r * n + c) * 2 + up;
      if (free(r, c) && free(r + up, c + 1 - up) && !seen[state]) {
        seen[state] = 1;
        queue.push([r, c, up, moves + 1]);
      }
    }
  }
  return -1;
}

// ---- The judge sends one grid as JSON, and reads the last line printed. ----

let judgeInput = "";
process.stdin.on("data", (chunk) => (judgeInput += chunk));
process.stdin.on("end", () => console.log(String(minimumMoves(JSON.parse(judgeInput)))));
