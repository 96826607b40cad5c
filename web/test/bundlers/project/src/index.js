import { minimumMoves } from "pivotpath";

console.log(`moves: ${minimumMoves(["...", "#.."])}`);
