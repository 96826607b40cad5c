import { XzReadableStream } from "xz-decompress";

import { PivotpathError } from "../../lib/error";
import packed from "../../lib/wasm/pivotpath_bg.wasm.xz?inline";
import type { Calls, Reply, Request } from "./worker";
import Solver from "./worker?worker&inline";

async function compile(): Promise<WebAssembly.Module> {
  const bytes = (await (await fetch(packed)).blob()).stream();
  const unpacked = new Response(new XzReadableStream(bytes));
  return WebAssembly.compile(await unpacked.arrayBuffer());
}

const module = await compile();

/** The library in a worker of its own, so that no call holds up the page. */
export class Engine {
  #worker: Worker | undefined;
  #waiting: ((reply: Reply) => void)[] = [];

  async call<Name extends keyof Calls>(
    name: Name,
    ...args: Parameters<Calls[Name]>
  ): Promise<Awaited<ReturnType<Calls[Name]>>> {
    const reply = await new Promise<Reply>((resolve) => {
      const pictures = (args as unknown[]).filter((it) => it instanceof ImageBitmap);
      (this.#worker ??= this.#start()).postMessage({ name, args } satisfies Request, pictures);
      this.#waiting.push(resolve);
    });
    if ("value" in reply) return reply.value as Awaited<ReturnType<Calls[Name]>>;
    throw new PivotpathError(reply.error.message, reply.error);
  }

  /** Fails the calls under way. The next one starts a new worker. */
  stop(message = "the solver was stopped"): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    const error = { message, line: null, column: null };
    for (const resolve of this.#waiting.splice(0)) resolve({ error, fatal: false });
  }

  #start(): Worker {
    const worker = new Solver();
    worker.onmessage = ({ data }: MessageEvent<Reply>) => {
      if (worker !== this.#worker) return;
      this.#waiting.shift()?.(data);
      if ("fatal" in data && data.fatal) this.stop();
    };
    worker.onerror = () => this.stop("the solver could not be started");
    worker.postMessage(module);
    return worker;
  }
}

/** For the calls that a person waits for. Those that follow each edit have engines of their own. */
export const engine = new Engine();
