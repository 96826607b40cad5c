// Puzzles in and out, as text and files.

import { signal } from "@preact/signals";

import type { Reading } from "../engine/calls";
import { engine } from "../engine/engine";
import { draftOf } from "../model/puzzle";
import { messageOf } from "../model/words";
import { currentLink } from "./address";
import { complain, tell } from "./notice";
import { apply, puzzle, withRules } from "./puzzle";

/** Ample for the largest grid that the page takes, in the wordiest form. */
const MOST_BYTES = 64 << 20;
/** Text that could not be read is offered for mending, unless it is longer than this. */
const MOST_SHOWN = 1 << 18;

const PARTIAL = "Marks cannot show this start or goal, so the text leaves it out. A link holds it.";

/** What the dialog for text opens with, or null while it is shut. */
export const textDialog = signal<{ text: string; error?: unknown; note?: string } | null>(null);

export async function readText(text: string, reading: Reading = {}): Promise<void> {
  await read(new TextEncoder().encode(text), reading);
}

export async function paste(text: string): Promise<void> {
  await readText(text).catch((error: unknown) => offer(text, error));
}

/** A rule file changes the rules, and any other file is a grid. */
export async function openFile(file: File): Promise<void> {
  if (file.size > MOST_BYTES) {
    complain(`${file.name}: a file may have at most 64 MiB`);
    return;
  }
  const bytes = new Uint8Array(await file.arrayBuffer());
  const isRules = /\.toml$/i.test(file.name);
  const text = (): string => new TextDecoder().decode(bytes);
  try {
    await (isRules ? apply((old) => withRules(old, { ruleFile: text() })) : read(bytes, {}));
  } catch (error) {
    if (isRules || /[\0\ufffd]/.test(text())) complain(`${file.name}: ${messageOf(error)}`);
    else offer(text(), error);
  }
}

export async function editAsText(): Promise<void> {
  const { text, whole } = await engine.call("text", draftOf(puzzle.value));
  textDialog.value = whole ? { text } : { text, note: PARTIAL };
}

export async function downloadText(): Promise<void> {
  const { text, whole } = await engine.call("text", draftOf(puzzle.value));
  download("puzzle.txt", "text/plain", text);
  if (!whole) tell(PARTIAL);
}

export async function downloadSvg(): Promise<void> {
  download("puzzle.svg", "image/svg+xml", await engine.call("svg", draftOf(puzzle.value)));
}

export async function copyLink(): Promise<void> {
  history.replaceState(null, "", currentLink());
  try {
    await navigator.clipboard.writeText(location.href);
    tell("Link copied. It holds the whole puzzle.");
  } catch {
    tell("The browser would not copy the link. It is in the address bar.");
  }
}

async function read(bytes: Uint8Array, reading: Reading): Promise<void> {
  await apply(async (old) => {
    const { draft, notes } = await engine.call("read", bytes, old.source, reading);
    tell(
      [`Read a ${draft.rows} × ${draft.cols} grid.`, ...notes.map((it) => `Note: ${it}.`)].join(
        "\n",
      ),
    );
    return draft;
  });
}

function offer(text: string, error: unknown): void {
  if (text.length > MOST_SHOWN) complain(messageOf(error));
  else textDialog.value = { text, error };
}

function download(name: string, type: string, text: string): void {
  const href = URL.createObjectURL(new Blob([text], { type }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
