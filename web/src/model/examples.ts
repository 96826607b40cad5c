import type { Source } from "./rules";

export interface Example {
  name: string;
  source: Source;
  rows: string;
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
    name: "ice",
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
];
