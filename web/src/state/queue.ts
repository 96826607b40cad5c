import { signal } from "@preact/signals";

/** Runs tasks one after another, so that each sees what the last one did. */
export class Queue {
  readonly length = signal(0);
  #last: Promise<unknown> = Promise.resolve();

  add<T>(task: () => T | Promise<T>): Promise<T> {
    this.length.value = this.length.peek() + 1;
    const result = this.#last.then(task).finally(() => this.length.value--);
    this.#last = result.catch(() => undefined);
    return result;
  }
}
