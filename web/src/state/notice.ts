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

/** Shows an error until it is dismissed, or the person goes on to something else. */
export function complain(text: string): void {
  notice.value = { kind: "error", text };
}

/** Lets work go on, and shows its error if it fails. */
export function attempt(work: Promise<unknown>): void {
  work.catch((error: unknown) => complain(capital(messageOf(error))));
}

/** Does something that makes the notice on show out of date. One that it gives itself stays. */
export async function superseding<T>(work: () => T | Promise<T>): Promise<T> {
  const old = notice.peek();
  const result = await work();
  if (notice.peek() === old) notice.value = null;
  return result;
}
