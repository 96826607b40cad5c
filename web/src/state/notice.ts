import { signal } from "@preact/signals";

import { capital, messageOf } from "../model/words";

/** The one message that floats over the page. */
export const notice = signal<{ kind: "note" | "error"; text: string } | null>(null);

/** Shows a note for as long as it takes to read. */
export function tell(text: string): void {
  const note = (notice.value = { kind: "note", text });
  setTimeout(
    () => {
      if (notice.value === note) notice.value = null;
    },
    3000 + 60 * text.length,
  );
}

/** Shows an error until it is dismissed, or the puzzle changes. */
export function complain(text: string): void {
  notice.value = { kind: "error", text };
}

/** Lets work go on, and shows its error if it fails. */
export function attempt(work: Promise<unknown>): void {
  work.catch((error: unknown) => complain(capital(messageOf(error))));
}
