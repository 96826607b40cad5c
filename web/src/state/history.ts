import { batch, computed, type Signal, signal } from "@preact/signals";

import { notice, superseding } from "./notice";
import { Queue } from "./queue";

/** The oldest steps are forgotten once the history holds more bytes of cells than this. */
const REMEMBERED = 1 << 27;

interface Cells {
  cells: Uint8Array;
  weights?: Uint32Array | null;
  level?: object | null;
}

/** A puzzle or a plan, with what it was before each edit. */
export class History<T extends Cells> {
  readonly now: Signal<T>;
  readonly #past = signal<T[]>([]);
  readonly #future = signal<T[]>([]);
  readonly #queue = new Queue();
  #lastGesture: object | undefined;

  readonly canUndo = computed(() => this.#past.value.length > 0);
  readonly canRedo = computed(() => this.#future.value.length > 0);
  readonly editing = computed(() => this.#queue.length.value > 0);

  constructor(first: T) {
    this.now = signal(first);
  }

  /** Makes a change, or fails and leaves all as it is. Those of one gesture are undone together. */
  apply(change: (old: T) => T | Promise<T>, gesture: object = {}): Promise<void> {
    return this.#queue.add(async () => {
      const old = this.now.value;
      const next = await superseding(() => change(old));
      if (next === old) return;
      batch(() => {
        if (gesture !== this.#lastGesture) this.#past.value = recent([...this.#past.value, old]);
        [this.now.value, this.#future.value, this.#lastGesture] = [next, [], gesture];
      });
    });
  }

  undo(): void {
    this.#travel(this.#past, this.#future);
  }

  redo(): void {
    this.#travel(this.#future, this.#past);
  }

  forget(): void {
    this.#past.value = [];
  }

  #travel(from: Signal<T[]>, to: Signal<T[]>): void {
    void this.#queue.add(() => {
      const next = from.value.at(-1);
      if (!next) return;
      notice.value = null;
      batch(() => {
        [from.value, to.value] = [from.value.slice(0, -1), [...to.value, this.now.value]];
        [this.now.value, this.#lastGesture] = [next, undefined];
      });
    });
  }
}

function recent<T extends Cells>(history: T[]): T[] {
  let held = 0;
  const tooOld = history.findLastIndex(
    ({ cells, weights, level }) =>
      (held += cells.length * (level ? 2 : 1) + (weights?.byteLength ?? 0)) > REMEMBERED,
  );
  return history.slice(tooOld + 1);
}
