// Breadth-first searches, as fast as plain JavaScript does it.

const BLOCKED = 1;
const FLAT = 2;
const UPRIGHT = 4;

/**
 * The snake's fewest moves. A state is twice a cell's index, plus 1 if the snake is vertical. A blocked border at the right
 * and the bottom spares every test of bounds, and a cell's byte also holds which poses have seen it.
 * @param {import("../lib/types.js").FlatGrid} grid
 * @returns {number}
 */
export function breadthFirst({ rows, cols, cells }) {
  const width = cols + 1;
  const map = new Uint8Array((rows + 1) * width).fill(1);
  for (let row = 0; row < rows; row++) {
    map.set(cells.subarray(row * cols, (row + 1) * cols), row * width);
  }
  if (map[0] || map[1]) return -1;

  const goal = 2 * ((rows - 1) * width + cols - 2);
  // Only the fronts of these are ever touched, so they stay in the cache.
  let wave = new Int32Array(2 * rows * cols);
  let next = new Int32Array(2 * rows * cols);
  map[0] = FLAT;
  for (let moves = 0, size = 1; size > 0; moves++) {
    let found = 0;
    for (let index = 0; index < size; index++) {
      const state = wave[index] ?? 0;
      if (state === goal) return moves;
      const cell = state >> 1;
      const here = map[cell] ?? 0;
      const right = map[cell + 1] ?? 0;
      const below = map[cell + width] ?? 0;
      const diagonal = (map[cell + width + 1] ?? 0) & BLOCKED;
      if (state & 1) {
        if (!(below & UPRIGHT) && !((map[cell + 2 * width] ?? 0) & BLOCKED)) {
          map[cell + width] = below | UPRIGHT;
          next[found++] = state + 2 * width;
        }
        if (diagonal || right & BLOCKED) continue;
        if (!(right & UPRIGHT)) {
          map[cell + 1] = right | UPRIGHT;
          next[found++] = state + 2;
        }
        if (!(here & FLAT)) {
          map[cell] = here | FLAT;
          next[found++] = state - 1;
        }
      } else {
        if (!(right & FLAT) && !((map[cell + 2] ?? 0) & BLOCKED)) {
          map[cell + 1] = right | FLAT;
          next[found++] = state + 2;
        }
        if (diagonal || below & BLOCKED) continue;
        if (!(below & FLAT)) {
          map[cell + width] = below | FLAT;
          next[found++] = state + 2 * width;
        }
        if (!(here & UPRIGHT)) {
          map[cell] = here | UPRIGHT;
          next[found++] = state + 1;
        }
      }
    }
    [wave, next, size] = [next, wave, found];
  }
  return -1;
}

/**
 * The steps from every cell to a goal, in four directions, or -1. The result has a border of one cell.
 * @param {import("../lib/types.js").FlatGrid} grid
 * @param {import("../lib/types.js").Cell} goal
 * @returns {Int32Array}
 */
export function distances({ rows, cols, cells }, goal) {
  const width = cols + 2;
  const closed = new Uint8Array((rows + 2) * width).fill(1);
  for (let row = 0; row < rows; row++) {
    closed.set(cells.subarray(row * cols, (row + 1) * cols), (row + 1) * width + 1);
  }
  const steps = new Int32Array(closed.length).fill(-1);
  const queue = new Int32Array(rows * cols);
  let size = 0;
  /** @type {(cell: number, distance: number) => void} */
  const visit = (cell, distance) => {
    if (closed[cell]) return;
    closed[cell] = 1;
    steps[cell] = distance;
    queue[size++] = cell;
  };
  visit((goal.row + 1) * width + goal.col + 1, 0);
  for (let index = 0; index < size; index++) {
    const cell = queue[index] ?? 0;
    const distance = (steps[cell] ?? 0) + 1;
    visit(cell - 1, distance);
    visit(cell + 1, distance);
    visit(cell - width, distance);
    visit(cell + width, distance);
  }
  return steps;
}
