// Is sent the compiled module, and then answers calls in order.

import { PivotpathError } from "../../lib/error";
import { wordForPage } from "../../lib/module";
import { initSync } from "../../lib/wasm/pivotpath";
import { messageOf } from "../model/words";
import * as calls from "./calls";

export type Calls = typeof calls;

export interface Request {
  name: keyof Calls;
  args: unknown[];
}

export type Reply =
  | { value: unknown }
  | {
      error: Pick<PivotpathError, "message" | "line" | "column">;
      /** The module trapped, and its memory can no longer be trusted. */
      fatal: boolean;
    };

async function answer({ name, args }: Request): Promise<Reply> {
  try {
    const table = calls as Record<keyof Calls, (...args: never[]) => unknown>;
    return { value: await table[name](...(args as never[])) };
  } catch (error) {
    const fatal = error instanceof WebAssembly.RuntimeError;
    const { line = null, column = null } = error instanceof PivotpathError ? error : {};
    const message = fatal ? `the solver stopped (${error.message})` : messageOf(error);
    return { error: { message, line, column }, fatal };
  }
}

let last = Promise.resolve();

onmessage = ({ data }: MessageEvent<WebAssembly.Module | Request>) => {
  if (data instanceof WebAssembly.Module) {
    initSync({ module: data });
    wordForPage();
    return;
  }
  last = last.then(async () => {
    const reply = await answer(data);
    postMessage(reply, { transfer: "value" in reply ? buffersOf(reply.value) : [] });
  });
};

/** The arrays of an answer are handed over, since a copy of them would hold up the page. */
function buffersOf(value: unknown): ArrayBufferLike[] {
  if (ArrayBuffer.isView(value)) return [value.buffer];
  if (typeof value !== "object" || value === null) return [];
  return Object.values(value).flatMap((it) => (ArrayBuffer.isView(it) ? [it.buffer] : []));
}
