// Whatever is pasted, dropped or opened: grids, levels, rule files, pictures and links.

import { signal } from "@preact/signals";

import { engine } from "../engine/engine";
import type { Reading } from "../engine/text";
import { ownRules } from "../model/carry";
import { type Header, splitHeader } from "../model/header";
import { linkIn, readFlags, readKept } from "../model/link";
import { type Puzzle, SIDE } from "../model/puzzle";
import type { Size } from "../model/raster";
import type { Source } from "../model/rules";
import { readQuery, readSource, readTrip, type Settings } from "../model/settings";
import { messageOf } from "../model/words";
import { leavePlan, openLink } from "./address";
import { complain, tell } from "./notice";
import { openPicture, replacePlan } from "./plan";
import { apply, replace, withOtherRules, withRules } from "./puzzle";
import { mode } from "./view";

/** Ample for the largest grid that the page takes, in the wordiest form. */
const MOST_BYTES = 64 << 20;
/** Text that could not be read is offered for mending, unless it is longer than this. */
const MOST_SHOWN = 1 << 22;

const REFUSALS = {
  ros:
    "the page takes only a ROS map's image, and needs to be told its scale; " +
    "the command reads the whole map",
  pdf: "the page cannot read a PDF: take a screenshot of the plan and paste it, or export it as PNG",
};

export interface Editor {
  /** A level is a kind of grid. */
  kind: "grid" | "rules";
  text: string;
  /** The file that the text came from. */
  name?: string | undefined;
  error?: unknown;
  /** Whether it is the person's rule file, of which the text is then a new version. */
  isOwn?: boolean | undefined;
}

/** What the dialog for text opens with, or null while it is shut. */
export const editor = signal<Editor | null>(null);

/** What was typed in that dialog, and has been neither used nor cancelled. */
export const unsent = signal<Partial<Record<Editor["kind"], string>>>({});

/** Files that came together and cannot all be on show, and how they were to be read. */
export const batchOfFiles = signal<{ files: File[]; reading: Reading }>({ files: [], reading: {} });

export async function readText({ kind, text, isOwn }: Editor, reading: Reading): Promise<void> {
  if (kind === "grid") return readGrid(new TextEncoder().encode(text), text, reading);
  await apply((old) => (isOwn ? withRules : withOtherRules)(old, { ruleFile: text }));
  leavePlan();
}

export async function paste(text: string): Promise<void> {
  const link = linkIn(text);
  if (link !== undefined) return openLink(link);
  const kind = /^\s*format\s*=\s*\d/m.test(text) && !isLevel(text) ? "rules" : "grid";
  await readText({ kind, text }, {}).catch((error: unknown) => offer({ kind, text, error }));
}

/** Opens the first of each kind, rules before the grid that may need them, and lists the others. */
export async function openFiles(files: File[], reading: Reading = {}): Promise<void> {
  const own = await Promise.all(files.map(kindOf));
  // A ROS map's image is a floor plan, whatever is on show.
  if (own.includes("ros")) mode.value = "plan";
  const kinds = ["rules", "grid", "picture", "ros", "pdf"].map((kind) =>
    files.filter((_, index) => own[index] === kind),
  );
  if (files.length > 1) {
    batchOfFiles.value = { files: kinds.some((it) => it.length > 1) ? files : [], reading };
  }
  for (const [file] of kinds) {
    if (file && !(await openFile(file, reading))) break;
  }
}

/** Says whether it could. */
export async function openFile(file: File, reading: Reading): Promise<boolean> {
  const { name } = file;
  const kind = await kindOf(file);
  let text = "";
  try {
    if (kind === "ros" || kind === "pdf") throw new Error(REFUSALS[kind]);
    if (file.size > MOST_BYTES) throw new Error("a file may have at most 64 MiB");
    if (kind !== "picture" || file.type === "image/svg+xml") text = await decoded(file);
    const link = linkIn(text);
    if (link !== undefined) await openLink(link);
    else if (kind === "picture") await showPicture(file);
    else if (kind === "rules") await readText({ kind, text }, reading);
    else await readGrid(new Uint8Array(await file.arrayBuffer()), text, reading);
    return true;
  } catch (error) {
    const isText = (kind === "grid" || kind === "rules") && !/^$|[\0\ufffd]/.test(text);
    if (isText) offer({ kind, text, name, error });
    else complain(`${name}: ${messageOf(error)}`);
    return false;
  }
}

/** The browser decodes pictures, but for Netpbm, which the library reads as it does grids. */
async function kindOf(file: File): Promise<Editor["kind"] | "picture" | keyof typeof REFUSALS> {
  const { name, type } = file;
  const head = await decoded(file.slice(0, 1 << 16)).catch(() => "");
  if (head.startsWith("%PDF") || /\.pdf$/i.test(name)) return "pdf";
  if (/\.ya?ml$/i.test(name)) return "ros";
  if (/\.toml$/i.test(name)) return isLevel(head) ? "grid" : "rules";
  return /^image\/(?!x-portable)/.test(type) ? "picture" : "grid";
}

const isLevel = (text: string): boolean =>
  /^\s*(map\s*=|\[tiles[.\]])/m.test(text) && /^\s*(format\s*=\s*\d|\[tiles[.\]])/m.test(text);

/** A PGM or a PPM is a floor plan. A PBM is one where a plan is on show, or if no puzzle is so large. */
function isPlanPicture(text: string): boolean {
  const head = text.slice(0, 1000).replace(/#.*/g, " ");
  const [, kind, ...sides] = /^\s*P([1-6])\s+(\d+)\s+(\d+)/.exec(head) ?? [];
  const isBits = kind === "1" || kind === "4";
  return (
    kind !== undefined &&
    (!isBits || mode.value === "plan" || sides.some((it) => Number(it) > SIDE))
  );
}

async function showPicture(file: Blob | Uint8Array): Promise<void> {
  await openPicture(file);
  mode.value = "plan";
}

/** Unlike `Blob.text`, a `FileReader` obeys a byte order mark. */
function decoded(file: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(new Error("it cannot be read; is it a folder?"));
    reader.readAsText(file);
  });
}

/** A level, or a text that the page saved, says what it is. Any other grid keeps the page's rules. */
async function readGrid(bytes: Uint8Array, text: string, chosen: Reading): Promise<void> {
  const link = linkIn(text);
  if (link !== undefined) return openLink(link);
  if (isPlanPicture(text)) return showPicture(bytes);
  const header = splitHeader(text);
  const settings = header?.settings;
  const reading = { ...chosen, ...(settings && readingOf(settings)) };
  const encoded = (rows: string): Uint8Array =>
    /^\s*P4\s|\0/.test(text) ? bytes : new TextEncoder().encode(rows);

  if (settings?.has("resolution")) {
    await replacePlan(async () => {
      const { notes, ...grid } = await engine.call(
        "readPlan",
        encoded(header?.rows ?? ""),
        reading,
      );
      const cells = readFlags(received(header, grid, notes), grid);
      return { ...grid, cells, ...readTrip(settings), scaled: true };
    });
    mode.value = "plan";
    return;
  }
  await replace(async (old) => {
    const { source, rows } = withSource(old, header?.rows ?? text, settings);
    const query = settings && readQuery(settings);
    const { draft, notes } = await engine.call("read", encoded(rows), source, reading, query);
    return { ...draft, kept: readKept(received(header, draft, notes), draft) };
  });
  leavePlan();
}

/** The rules to read a text by. Where a level names a rule file, that is the one on the page. */
function withSource(
  old: Puzzle,
  rows: string,
  settings?: Settings,
): { source: Source; rows: string } {
  const source = settings ? readSource(settings) : isLevel(rows) ? {} : old.source;
  const [line, path] = /^[ \t]*rules\s*=\s*["'](.*[./\\].*?)["']/m.exec(rows) ?? [];
  if (line === undefined || !isLevel(rows)) return { source, rows };
  const ruleFile = source.ruleFile ?? ownRules(old).ruleFile;
  if (ruleFile !== undefined) return { source: { ruleFile }, rows: rows.replace(line, "") };
  throw new Error(`the level's rules are in ${path ?? ""}: open that file together with it`);
}

/** Says what was read. It gives what the header holds for the page, if that still suits the rows. */
function received(header: Header | null, { rows, cols }: Size, notes: string[]): Settings {
  const size = header?.extras.get("size");
  const isStale = size && size !== `${rows}x${cols}`;
  const stale = `the comment "playground" is for ${size ?? ""} cells, so what it keeps is left out`;
  const all = [...notes, ...(isStale ? [stale] : [])].map((it) => `Note: ${it}.`);
  tell([`Read a ${rows} × ${cols} grid.`, ...all].join("\n"));
  return header && !isStale ? header.extras : new URLSearchParams();
}

function readingOf(settings: Settings): Reading {
  const legend = settings.get("legend");
  const switches = (["invert", "weights"] as const).filter((key) => settings.has(key));
  return {
    ...(legend !== null && { legend }),
    ...Object.fromEntries(switches.map((key) => [key, true])),
  };
}

function offer(faulty: Editor): void {
  if (faulty.text.length <= MOST_SHOWN) editor.value = faulty;
  else complain([faulty.name, messageOf(faulty.error)].filter(Boolean).join(": "));
}
