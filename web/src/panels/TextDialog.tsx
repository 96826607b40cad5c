import type { JSX } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import { PivotpathError } from "../../lib/error";
import { Button } from "../controls/Button";
import { capital, messageOf } from "../model/words";
import { openFile, readText, textDialog } from "../state/files";
import { attempt } from "../state/notice";

function close(): void {
  textDialog.value = null;
}

export function TextDialog(): JSX.Element {
  const shown = textDialog.value;
  const dialog = useRef<HTMLDialogElement>(null);
  const area = useRef<HTMLTextAreaElement>(null);
  const legend = useRef<HTMLInputElement>(null);
  const invert = useRef<HTMLInputElement>(null);
  const picker = useRef<HTMLInputElement>(null);

  useLayoutEffect(() => {
    if (!shown || !area.current) return dialog.current?.close();
    if (!dialog.current?.open) {
      area.current.form?.reset();
      dialog.current?.showModal();
    }
    area.current.value = shown.text;
    area.current.focus();
    area.current.setSelectionRange(...faultIn(area.current.value, shown.error));
  }, [shown]);

  // The event comes late, and by then the dialog may be open again with a new error.
  const onClose = (): void => {
    if (!dialog.current?.open) close();
  };

  const submit = (event: Event): void => {
    event.preventDefault();
    const text = area.current?.value ?? "";
    const values = legend.current?.value.trim();
    const reading = { legend: values === "" ? undefined : values, invert: invert.current?.checked };
    readText(text, reading).then(close, (error: unknown) => (textDialog.value = { text, error }));
  };

  return (
    <dialog ref={dialog} class="card" aria-labelledby="text-title" onClose={onClose}>
      <form onSubmit={submit}>
        <h2 id="text-title">The grid as text</h2>
        <p class="muted">
          Paste it as you have it: JSON, a literal from your code, or rows of 0 and 1 or of . and #.
          You can also paste or drop it anywhere on the page.
        </p>
        <textarea ref={area} aria-label="Text" rows={10} wrap="off" spellcheck={false} />
        {shown?.error !== undefined && (
          <p class="problem" role="alert">
            {capital(messageOf(shown.error))}
          </p>
        )}
        {shown?.note && <p class="muted">{shown.note}</p>}
        <div class="reading">
          <label class="field">
            <span>Legend</span>
            <input ref={legend} placeholder="start=s,goal=g,blocked=X" autocapitalize="off" />
          </label>
          <label>
            <input ref={invert} type="checkbox" /> Invert
          </label>
        </div>
        <div class="actions">
          <Button onClick={() => picker.current?.click()}>Open a file…</Button>
          <Button onClick={close}>Cancel</Button>
          <button class="button primary">Read</button>
        </div>
        <input
          ref={picker}
          type="file"
          hidden
          onChange={({ currentTarget }) => {
            const file = currentTarget.files?.[0];
            close();
            if (file) attempt(openFile(file));
          }}
        />
      </form>
    </dialog>
  );
}

/** The character that an error points at, or else the whole text, ready to be pasted over. */
function faultIn(text: string, error: unknown): [number, number] {
  if (!(error instanceof PivotpathError && error.line && error.column)) return [0, text.length];
  const lines = text.split("\n", error.line);
  const before = Array.from(lines.pop() ?? "").slice(0, error.column - 1);
  const offset = lines.reduce((sum, line) => sum + line.length + 1, before.join("").length);
  return [offset, offset + 1];
}
