import { minimumMoves } from "pivotpath";
import { Planner } from "pivotpath/core";

const field = new Planner([[0, 0, 0, 0]], { rules: "point" }).flowField();
console.log(`moves: ${minimumMoves(["...", "#.."])} and ${field.cost({ row: 0, col: 0 })}`);
