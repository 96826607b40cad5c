import bridges from "../../../examples/bridges.toml?raw";
import rink from "../../../examples/rink.toml?raw";
import vault from "../../../examples/vault.toml?raw";
import { type Plan, VEHICLE } from "./plan";
import type { Source } from "./rules";
import { INK, THICK } from "./walls";

export interface Example {
  name: string;
  source: Source;
  rows: string;
  /** Whether its digits are weights. */
  weights?: boolean;
}

export const EXAMPLES: Example[] = [
  {
    name: "11 moves",
    source: { rules: "snake" },
    rows: `
      .....#
      ##..#.
      ....##
      ..#.#.
      .##...
      .##...`,
  },
  {
    name: "stuck",
    source: { rules: "snake" },
    rows: `
      ....#...
      .#....#.
      ##.#....
      ...#....
      ####.###
      ........
      .#...#..
      ...#....`,
  },
  {
    name: "sofa",
    source: { piece: "###/#.." },
    rows: `
      .......####...
      .......#......
      ###....#......
      ###...........
      ###...........
      ###.....###..#
      ########......
      ########...GGG
      ########...G..`,
  },
  {
    name: "shelves",
    source: { rules: "rod" },
    rows: `
      BBB..#......
      .....#......
      .....#......
      ##.####.###.
      ...#.....#..
      .........#..
      ...#.....#..
      ##.######...
      .....#......
      .....#...EEE`,
  },
  {
    name: "thin ice",
    source: { rules: "bloxorz" },
    rows: `
      X...EEEE...#
      ....EEEE....
      ...###EE#...
      #######EEE..
      ########EE..
      #....#...E..
      ##EE...O.###
      ##EE.....###`,
  },
  {
    name: "mud",
    source: { rules: "domino" },
    weights: true,
    rows: `
      SS1155111#11
      111599511#11
      111599511111
      ##1155113311
      111111#33331
      155511#13331
      19995111#111
      15551111#1GG`,
  },
];

/** Level files, which name their own rules. */
export const LEVELS: Example[] = Object.entries({ bridges, vault, rink }).map(([name, rows]) => ({
  name,
  source: {},
  rows,
}));

/** The walls of a flat, 10 m by 7.2 m, as left, bottom, right and top in metres. */
// prettier-ignore
const FLAT: [number, number, number, number][] = [
  [0, 0, 10, 0.2], [0, 7, 10, 7.2], [0, 0, 0.2, 7.2], [9.8, 0, 10, 7.2],
  // The landing, and the front door.
  [0, 2.8, 3.3, 3], [3.1, 0, 3.3, 0.7], [3.1, 1.8, 3.3, 3],
  // The hall, the kitchen and the bathroom.
  [5.3, 0, 5.45, 0.9], [5.3, 1.7, 5.45, 4.2], [5.3, 2.8, 10, 2.95], [8.9, 0.2, 9.8, 2.8],
  [3.1, 3, 3.3, 3.2], [3.1, 4, 3.3, 7.2], [0.2, 5.4, 1.8, 7],
  // The door of the living room, and its table.
  [5.3, 5.35, 5.45, 7.2], [3.1, 6.1, 5.45, 6.25], [7.3, 3.5, 8.9, 4.4],
];

/** A sofa on its way from the landing to the living room. */
export function examplePlan(): Plan {
  const [rows, cols, resolution] = [288, 400, 0.025];
  const cells = new Uint8Array(rows * cols);
  for (const wall of FLAT) {
    const [left = 0, bottom = 0, right = 0, top = 0] = wall.map((it) =>
      Math.round(it / resolution),
    );
    for (let row = rows - top; row < rows - bottom; row++) {
      cells.fill(INK | THICK, row * cols + left, row * cols + right);
    }
  }
  const ends = { from: { x: 1.2, y: 1.5, yaw: 90 }, to: { x: 8.2, y: 6.2, yaw: 0 } };
  return { rows, cols, cells, resolution, scaled: true, vehicle: VEHICLE, ...ends };
}
