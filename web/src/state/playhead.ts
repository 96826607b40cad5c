import { batch, computed, type ReadonlySignal, signal } from "@preact/signals";

import { clamp } from "../model/numbers";
import { reducedMotion } from "./view";

/** Steps a second. A long series plays faster, so that it ends within `LONGEST` seconds. */
const [PLAYING, STEPPING, LONGEST] = [2.2, 5, 20];

/** A position in a series of steps. It glides between them, or jumps where motion is unwanted. */
export class Playhead {
  /** From 0 to the length, and fractional in the middle of a step. */
  readonly at = signal(0);
  /** The step under way or just made, from 1. */
  readonly step = computed(() => Math.min(Math.ceil(this.at.value), this.length.value));
  readonly playing = signal(false);
  #target = 0;
  #frame = 0;

  constructor(readonly length: ReadonlySignal<number>) {}

  seek(step: number): void {
    cancelAnimationFrame(this.#frame);
    batch(() => {
      this.playing.value = false;
      this.at.value = this.#target = clamp(step, 0, this.length.peek());
    });
  }

  /** A step that is made of several `motions` takes longer, though not in proportion. */
  glide(step: number, motions = 1): void {
    if (reducedMotion.peek()) {
      this.seek(step);
      return;
    }
    this.playing.value = false;
    this.#run(step, (STEPPING / Math.sqrt(motions)) * Math.max(1, Math.abs(step - this.at.peek())));
  }

  advance(by: number): void {
    this.glide((this.playing.peek() ? this.step.peek() : this.#target) + by);
  }

  toggle(): void {
    if (this.playing.peek()) {
      this.glide(this.step.peek());
      return;
    }
    const length = this.length.peek();
    if (this.step.peek() === length) this.seek(0);
    this.playing.value = true;
    this.#run(length, Math.max(PLAYING, length / LONGEST));
  }

  #run(step: number, speed: number): void {
    cancelAnimationFrame(this.#frame);
    const to = (this.#target = clamp(step, 0, this.length.peek()));
    const [from, began] = [this.at.peek(), performance.now()];
    const tick = (): void => {
      const gone = ((performance.now() - began) / 1000) * speed;
      if (gone >= Math.abs(to - from)) {
        this.seek(to);
        return;
      }
      const at = from + Math.sign(to - from) * gone;
      this.at.value = reducedMotion.peek() ? Math.floor(at) : at;
      this.#frame = requestAnimationFrame(tick);
    };
    this.#frame = requestAnimationFrame(tick);
  }
}
