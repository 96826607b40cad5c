import { useSignal } from "@preact/signals";
import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import { PivotpathError } from "../../lib/error";
import { Button } from "../controls/Button";
import { FilePicker } from "../controls/FilePicker";
import type { Reading } from "../engine/text";
import { RULES_NAME } from "../model/header";
import { capital, messageOf } from "../model/words";
import { attempt, tell } from "../state/notice";
import { type Editor, editor, openFiles, readText, unsent } from "../state/open";
import { download } from "../state/save";

const WORDS = {
  grid: {
    title: "The grid as text",
    about:
      "Paste it as you have it: JSON, a literal from your code, rows of 0 and 1 or of . and #, or a " +
      "level file. " +
      "You can also paste or drop it anywhere on the page.",
    action: "Read",
  },
  rules: {
    title: "The rules as a file",
    about:
      "Poses are rows of # and . divided by /. A move has a name, and may have the poses `from` " +
      "and `to`, an `offset` in rows and columns, more cells to be `clear`, and a `cost`.",
    action: "Use these rules",
  },
};

function close(): void {
  editor.value = null;
}

function remember(kind: Editor["kind"], text: string | undefined): void {
  unsent.value = { ...unsent.value, [kind]: text };
}

/** A grid or a rule file, to paste, to edit or to mend. */
export function TextDialog(): JSX.Element {
  const shown = editor.value;
  const kind = shown?.kind ?? "grid";
  const dialog = useRef<HTMLDialogElement>(null);
  const area = useRef<HTMLTextAreaElement>(null);
  const legend = useRef<HTMLInputElement>(null);
  const layer = useRef<HTMLInputElement>(null);
  const weights = useRef<HTMLInputElement>(null);
  const invert = useRef<HTMLInputElement>(null);
  /** Whether the text is one that was typed, now or before the dialog was last shut. */
  const edits = useSignal<"none" | "new" | "resumed">("none");

  useLayoutEffect(() => {
    if (!shown || !area.current) return dialog.current?.close();
    const earlier = shown.error === undefined ? unsent.value[kind] : undefined;
    if (!dialog.current?.open) {
      area.current.form?.reset();
      dialog.current?.showModal();
      edits.value = earlier === undefined ? "none" : "resumed";
    }
    area.current.value = earlier ?? shown.text;
    area.current.focus();
    select(area.current, shown.error, kind === "grid");
  }, [shown]);

  // The event comes late, and by then the dialog may be open again with a new error.
  const onClose = (): void => {
    if (dialog.current?.open) return;
    if (edits.value !== "none")
      tell("Your edits are not in use yet. They are kept in that dialog.");
    close();
  };
  const discard = (): void => {
    if (edits.value !== "none") remember(kind, undefined);
    edits.value = "none";
  };
  const finish = (): void => {
    discard();
    close();
  };
  const startAgain = (): void => {
    discard();
    if (shown) editor.value = { ...shown };
  };
  const onInput = (): void => {
    remember(kind, area.current?.value);
    if (edits.value === "none") edits.value = "new";
  };

  const typed = ({ current }: typeof legend): string | undefined =>
    current?.value.trim() === "" ? undefined : current?.value.trim();
  const reading = (): Reading => ({
    legend: typed(legend),
    layer: typed(layer),
    invert: invert.current?.checked,
    weights: weights.current?.checked,
  });
  const submit = (event: Event): void => {
    event.preventDefault();
    const typed = { kind, text: area.current?.value ?? "", isOwn: shown?.isOwn };
    readText(typed, reading()).then(
      finish,
      (error: unknown) => (editor.value = { ...typed, error }),
    );
  };
  // A file with a fault takes the place of the text, and the legend stays as it was typed.
  const open = async (files: File[]): Promise<void> => {
    await openFiles(files, reading());
    if (editor.value === shown) close();
  };

  const { title, about, action } = WORDS[kind];
  return (
    <dialog ref={dialog} class="card" aria-labelledby="text-title" onClose={onClose}>
      <form onSubmit={submit}>
        <h2 id="text-title">{title}</h2>
        <p class="muted">
          {about
            .split("`")
            .map((part, index) => (index % 2 ? <code key={index}>{part}</code> : part))}
        </p>
        <textarea
          ref={area}
          aria-label="Text"
          rows={12}
          wrap="off"
          spellcheck={false}
          onInput={onInput}
        />
        {edits.value === "resumed" && (
          <p class="links">
            These are your edits from before.{" "}
            <button type="button" onClick={startAgain}>
              Start again
            </button>
          </p>
        )}
        {shown?.error !== undefined && (
          <p class="problem" role="alert">
            {shown.name
              ? `${shown.name}: ${messageOf(shown.error)}`
              : capital(messageOf(shown.error))}
          </p>
        )}
        {kind === "grid" && (
          <div class="reading">
            <label class="field">
              <span>Legend</span>
              <input ref={legend} placeholder="start=s,goal=g,blocked=X" autocapitalize="off" />
            </label>
            {shown?.text.includes("tilewidth") && (
              <label class="field">
                <span>Layer</span>
                <input ref={layer} placeholder="of a Tiled map" autocapitalize="off" />
              </label>
            )}
            <label class="check">
              <input ref={invert} type="checkbox" /> Invert
            </label>
            <label class="check">
              <input ref={weights} type="checkbox" /> Numbers are weights
            </label>
          </div>
        )}
        <div class="actions">
          <FilePicker onPick={(files) => attempt(open(files))}>Open a file…</FilePicker>
          {kind === "rules" && (
            <Button
              onClick={() => download(RULES_NAME, "application/toml", area.current?.value ?? "")}
            >
              Download
            </Button>
          )}
          <Button onClick={finish}>Cancel</Button>
          <button class="button primary">{action}</button>
        </div>
      </form>
    </dialog>
  );
}

/** Selects the character that an error points at, and scrolls to it. Without one, perhaps `all`. */
function select(area: HTMLTextAreaElement, error: unknown, all: boolean): void {
  if (!(error instanceof PivotpathError && error.line && error.column)) {
    area.setSelectionRange(0, all ? area.value.length : 0);
    area.scrollTo(0, 0);
    return;
  }
  const lines = area.value.split("\n", error.line);
  const before = Array.from(lines.pop() ?? "")
    .slice(0, error.column - 1)
    .join("");
  const offset = lines.reduce((sum, line) => sum + line.length + 1, before.length);
  area.setSelectionRange(offset, offset + 1);

  // The font has one width, and so has a tab.
  const { lineHeight, fontSize, fontFamily } = getComputedStyle(area);
  const ruler = new OffscreenCanvas(1, 1).getContext("2d");
  if (!ruler) return;
  ruler.font = `${fontSize} ${fontFamily}`;
  const x = before.length * ruler.measureText("0").width;
  area.scrollTo(
    x - area.clientWidth / 2,
    lines.length * parseFloat(lineHeight) - area.clientHeight / 2,
  );
}
