// A level's tiles. The library says what they do; here they are held, and fitted to rules.

import type { Cell, Rules } from "./rules";

/** The keys of a level file that are set. */
export interface Tile {
  closed?: boolean;
  weight?: number;
  avoid?: string[];
  enter?: string[];
  leave?: string[];
  open?: string;
  close?: string;
  toggle?: string;
  collect?: boolean;
  goto?: string;
  then?: string;
  when?: string[];
}

export type Lettered = [letter: string, tile: Tile];

export interface Level {
  /** No letter is `.`, `S` or `G`, since the floor is plain and the ends move. */
  tiles: Lettered[];
  /** Row by row, the number of each cell's tile from 1, or 0. */
  numbers: Uint8Array;
  description?: string | undefined;
}

/** A state of the tiles. */
export interface Switches {
  /** The letters of those that are closed. */
  closed: string;
  uncollected: Cell[];
}

export const MOST_TILES = 255;

const SWITCHES = ["open", "close", "toggle"] as const;
const RESERVED = ".#SG";
const SPARE = "abcdefghijklmnopqrstuvwxyzACDFHIJKLMNPQRTUVWYZ";

export const tileAt = (level: Level | null, index: number): Lettered | undefined =>
  level?.tiles[(level.numbers[index] ?? 0) - 1];

export const numberOf = ({ tiles }: Level, letter: string): number =>
  tiles.findIndex(([own]) => own === letter) + 1;

export const isPlaced = (level: Level, letter: string): boolean =>
  numberOf(level, letter) > 0 && level.numbers.includes(numberOf(level, letter));

/** Whether a portal leads there, so that it may have only one cell. */
export const isLanding = ({ tiles }: Level, letter: string): boolean =>
  tiles.some(([, { goto }]) => goto === letter);

/** The letters that entering a tile opens, closes or toggles. */
export const switchedBy = (tile: Tile): string[] =>
  SWITCHES.flatMap((key) => Array.from(tile[key] ?? ""));

/** Null if nothing of it is left. */
export const unlessBare = (level: Level | null): Level | null =>
  level && (level.description !== undefined || level.numbers.some((it) => it > 0)) ? level : null;

/** The first of the `wanted` letters that no tile has, or else any. */
export function freeLetter(tiles: Lettered[], wanted: string): string {
  const isFree = (letter: string): boolean => tiles.every(([own]) => own !== letter);
  let letter = Array.from(wanted + SPARE).find(isFree);
  for (let code = 0x100; letter === undefined; code++) {
    letter = [String.fromCodePoint(code)].find(isFree);
  }
  return letter;
}

/** From the library's JSON, which has every key. */
export function compact(tile: object): Tile {
  return Object.fromEntries(Object.entries(tile).filter(([, it]) => it !== null && it !== false));
}

/** Checks the form of a link's tiles. What they say is for the library to check. */
export function parseTiles(json: string): Lettered[] {
  const tiles: unknown = JSON.parse(json);
  const isLettered = (it: unknown, index: number, all: unknown[]): it is Lettered =>
    Array.isArray(it) &&
    typeof it[0] === "string" &&
    !RESERVED.includes(it[0]) &&
    it[1] instanceof Object &&
    all.findIndex((other) => Array.isArray(other) && other[0] === it[0]) === index;
  if (Array.isArray(tiles) && tiles.length <= MOST_TILES && tiles.every(isLettered)) return tiles;
  throw new Error("its tiles are not a list of letters, each with what it does");
}

/**
 * A file's level, in which the floor and the ends may be tiles, with other letters for those. One
 * that does just what another tile does becomes that tile.
 */
export function unreserved(level: Level): Level {
  const entry = level.tiles.find(([letter]) => RESERVED.includes(letter));
  if (!entry) return level;
  const [old, tile] = entry;
  const role = (letter: string, own: Tile): string =>
    JSON.stringify([
      own,
      level.tiles.map(([, by]) => SWITCHES.map((key) => !by[key]?.includes(letter))),
    ]);
  const twin = level.tiles.find(
    ([letter, own]) =>
      !RESERVED.includes(letter) &&
      ![old, letter].some((it) => isLanding(level, it)) &&
      role(letter, own) === role(old, tile),
  )?.[0];
  const letter = twin ?? freeLetter(level.tiles, tile.then === "same" ? "~" : "");
  const tiles = level.tiles.flatMap(([own, it]): Lettered[] => {
    const renamed = { ...it };
    for (const key of [...SWITCHES, "goto"] as const) {
      if (it[key] !== undefined) renamed[key] = it[key].replaceAll(old, twin ? "" : letter);
    }
    return own === old && twin ? [] : [[own === old ? letter : own, renamed]];
  });
  const next = { ...level, tiles };
  const renumbered = [0, ...level.tiles.map(([own]) => numberOf(next, own === old ? letter : own))];
  return unreserved({ ...next, numbers: level.numbers.map((it) => renumbered[it] ?? 0) });
}

/**
 * The tiles without what cannot act now: names that these rules lack, and a portal with nowhere to
 * lead. The level keeps all that, and `idle` says what it is.
 */
export function suited(level: Level, rules: Rules): { tiles: Lettered[]; idle: string[] } {
  const [poses, moves] = [rules.poses.map(({ name }) => name), rules.moves.map(({ name }) => name)];
  const idle: string[] = [];
  const tiles = level.tiles.map(([letter, own]): Lettered => {
    const tile = { ...own };
    const note = (text: string): void => {
      if (isPlaced(level, letter)) idle.push(`The tile ${letter} ${text}.`);
    };
    const lacks = (name: string, known: string[]): boolean => {
      const noun = known === poses ? "pose" : "move";
      if (!known.includes(name)) note(`names the ${noun} ${name}, which these rules lack`);
      return !known.includes(name);
    };
    for (const key of ["avoid", "when", "enter", "leave"] as const) {
      const known = key === "avoid" || key === "when" ? poses : moves;
      const names = own[key]?.filter((name) => !lacks(name, known));
      tile[key] = names?.length === 0 && own[key]?.length ? undefined : names;
    }
    if (own.then !== undefined && own.then !== "same" && lacks(own.then, moves)) delete tile.then;
    if (own.goto !== undefined && !isPlaced(level, own.goto)) {
      note("is a portal without its other end");
      delete tile.goto;
    }
    return [letter, tile];
  });
  return { tiles, idle: [...new Set(idle)] };
}
