// The kinds of tile that the palette offers, and what any tile is called and looks like.

import { direction } from "./keys";
import {
  freeLetter,
  isLanding,
  isPlaced,
  type Lettered,
  type Level,
  MOST_TILES,
  switchedBy,
  type Tile,
} from "./level";

export const STAMPS = [
  "bridge",
  "switch",
  "door",
  "key",
  "ice",
  "one-way",
  "portal",
  "coin",
] as const;

export interface Stamp {
  kind: "stamp";
  name: (typeof STAMPS)[number];
  /** Which bridge a switch swings, or which door a key opens, from 0. */
  set: number;
  /** The move that alone may enter a one-way cell. */
  way: string;
}

/** Of each pair: the key by which the opener names its gate, and the letters that they get. */
const PAIRS = {
  bridge: { key: "toggle", gates: "abcd", openers: "stuv" },
  door: { key: "open", gates: "ADFH", openers: "klmn" },
} as const;
const ARROWS: Record<string, string> = { right: ">", down: "V", left: "<", up: "^" };

export const pairOf = ({ name }: Stamp): keyof typeof PAIRS | undefined =>
  (({ bridge: "bridge", switch: "bridge", door: "door", key: "door" }) as const)[name as "key"];

/** The letter that a stamp paints, with the level's tiles and any that it takes besides. */
export function stamped(level: Level, stamp: Stamp): { letter: string; tiles: Lettered[] } {
  const tiles = [...level.tiles];
  const add = (wanted: string, tile: Tile): string => {
    if (tiles.length === MOST_TILES) throw new Error(`a level has at most ${MOST_TILES} tiles`);
    const letter = freeLetter(tiles, wanted);
    tiles.push([letter, tile]);
    return letter;
  };
  const lone = (wanted: string, tile: Tile): string => {
    const isIt = ([letter, own]: Lettered): boolean =>
      JSON.stringify(own) === JSON.stringify(tile) && !isNamed(level, letter);
    return tiles.find(isIt)?.[0] ?? add(wanted, tile);
  };
  const paired = (pair: keyof typeof PAIRS): string => {
    const { key, gates, openers } = PAIRS[pair];
    for (;;) {
      const [opener, tile] = tiles.filter(([, own]) => own[key])[stamp.set] ?? [];
      if (opener) return stamp.name === pair ? (Array.from(tile?.[key] ?? "")[0] ?? "") : opener;
      add(openers, { [key]: add(gates, { closed: true }) });
    }
  };
  /** The end that a pair still lacks, or else the first of a new pair. */
  const portal = (): string => {
    const unplaced = tiles.filter(([it]) => isLanding(level, it) && !isPlaced(level, it));
    const isAwaited = ([letter]: Lettered): boolean =>
      tiles.some(([own, { goto }]) => goto === letter && isPlaced(level, own));
    const [end] = unplaced.find(isAwaited) ?? unplaced.find(([, { goto }]) => goto) ?? [];
    if (end !== undefined) return end;
    const first: Tile = {};
    const letter = add("pwy", first);
    first.goto = add("qxz", { goto: letter });
    return letter;
  };
  const pair = pairOf(stamp);
  if (pair) return { letter: paired(pair), tiles };
  if (stamp.name === "portal") return { letter: portal(), tiles };
  if (stamp.name === "ice") return { letter: lone("~", { then: "same" }), tiles };
  if (stamp.name === "coin") return { letter: lone("o", { collect: true }), tiles };
  return { letter: lone(ARROWS[stamp.way] ?? "", { enter: [stamp.way] }), tiles };
}

const isNamed = (level: Level, letter: string): boolean =>
  isLanding(level, letter) || level.tiles.some(([, by]) => switchedBy(by).includes(letter));

export interface Look {
  /** Null for a tile that does no more than a weight or a cell to avoid. */
  name: Stamp["name"] | "conveyor" | null;
  /** 0 is that of ice. A switch has that of what it switches, and a portal that of its other end. */
  hue: number;
  /** The clockwise degrees from the right to which it points, if it does. */
  degrees?: number | undefined;
}

export const HUES = 6;

/** One for each of the level's tiles. */
export function looksOf(level: Level): Look[] {
  const leaders: string[] = [];
  return level.tiles.map(([letter, tile]) => {
    const name = nameOf(level, letter, tile);
    const other = tile.goto ?? level.tiles.find(([, by]) => by.goto === letter)?.[0];
    const leader = switchedBy(tile)[0] ?? [letter, other ?? letter].sort()[0] ?? letter;
    const group = name === "one-way" || name === "conveyor" ? name : leader;
    if (name !== null && name !== "ice" && !leaders.includes(group)) leaders.push(group);
    const [move, ...more] = (name === "conveyor" ? [tile.then] : (tile.enter ?? tile.leave)) ?? [];
    const way = direction(`Arrow${(move ?? "").replace(/^./, (it) => it.toUpperCase())}`);
    const points = way && more.length === 0 && (name === "one-way" || name === "conveyor");
    return {
      name,
      hue: name === "ice" ? 0 : 1 + (Math.max(0, leaders.indexOf(group)) % (HUES - 1)),
      degrees: points ? (Math.atan2(way.row, way.col) * 180) / Math.PI : undefined,
    };
  });
}

function nameOf(level: Level, letter: string, tile: Tile): Look["name"] {
  const swings = (by: Tile): boolean => `${by.toggle ?? ""}${by.close ?? ""}`.includes(letter);
  if (level.tiles.some(([, by]) => swings(by))) return "bridge";
  if (tile.closed) return "door";
  if (switchedBy(tile).length > 0) return (tile.toggle ?? tile.close) ? "switch" : "key";
  if (tile.goto !== undefined || isLanding(level, letter)) return "portal";
  if (tile.collect) return "coin";
  if (tile.then !== undefined) return tile.then === "same" ? "ice" : "conveyor";
  return (tile.enter ?? tile.leave) ? "one-way" : null;
}

/** What a tile does, as a phrase. */
export function doings(tile: Tile): string {
  const either = (names: string[]): string => names.join(" or ") || "no move";
  const letters = (text: string): string => Array.from(text).join(" and ");
  const parts = [
    tile.closed && "closed at first",
    tile.open && `opens ${letters(tile.open)}`,
    tile.close && `closes ${letters(tile.close)}`,
    tile.toggle && `opens or closes ${letters(tile.toggle)}`,
    tile.collect && "must be collected",
    tile.goto && `leads to ${tile.goto}`,
    tile.then && `carries the piece ${tile.then === "same" ? "on" : tile.then}`,
    tile.when && `only when ${either(tile.when)}`,
    tile.enter && `entered only by ${either(tile.enter)}`,
    tile.leave && `left only by ${either(tile.leave)}`,
    tile.avoid && `avoided when ${either(tile.avoid)}`,
    tile.weight !== undefined && `weighs ${tile.weight}`,
  ];
  return parts.filter(Boolean).join(", ") || "does nothing itself";
}
