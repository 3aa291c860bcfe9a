// An engine in a worker, which is started when it is needed and again if it dies.

import type { Action, Query, Replies, Report } from "ziggurat-hex";
import address from "ziggurat-hex/library.wasm?url";
import { tell } from "../notices";
import { inAppTerms } from "../words";

/** Past a query's own limit. A worker that the browser has ended sends no word. */
const GRACE_SECONDS = 6;
const CHARACTERS_READ_A_SECOND = 200_000;

let compiled: Promise<WebAssembly.Module> | undefined;

function compile(): Promise<WebAssembly.Module> {
  const load = async () => WebAssembly.compile(await (await fetch(address)).arrayBuffer());
  return (compiled ??= load().catch((cause: unknown) => {
    compiled = undefined;
    throw new Error("The engine could not be loaded. Check the connection, or try a newer browser.", { cause });
  }));
}

class Crash extends Error {}

interface Reply {
  error?: string;
  warning?: string;
  isDuringSearch?: boolean;
}

export class EngineClient {
  #worker: Worker | undefined;
  #queue: Promise<unknown> = Promise.resolve();
  #abandon: ((error: Error) => void) | undefined;
  #memory: number;

  constructor(megabytes: number) {
    this.#memory = megabytes;
  }

  /** Queries take turns. One that is called off still runs to its end, if it has begun. */
  ask<A extends Action>(query: Query<A>, signal?: AbortSignal, onReport?: (report: Report<A>) => void) {
    const line = JSON.stringify({ id: "", ...query });
    const seconds = ("maxTime" in query ? (query.maxTime ?? 0) : 0) + line.length / CHARACTERS_READ_A_SECOND;
    const attempt = async () => {
      const module = await compile();
      signal?.throwIfAborted();
      const reply = await this.#exchange(module, line, seconds, (report) => onReport?.(report as Report<A>));
      signal?.throwIfAborted();
      return reply as Replies[A];
    };
    const answer = this.#queue.then(attempt).catch((error: unknown) => {
      if (error instanceof Crash) return attempt();
      throw error;
    });
    this.#queue = answer.catch(() => undefined);
    return answer;
  }

  /** Ends the query in hand, and frees the memory. */
  close(): void {
    this.#abandon?.(new DOMException("The engine was stopped.", "AbortError"));
    this.#worker?.terminate();
    this.#worker = undefined;
  }

  #exchange(module: WebAssembly.Module, line: string, seconds: number, onReport: (report: unknown) => void) {
    if (!this.#worker) {
      this.#worker = new Worker(new URL("worker.ts", import.meta.url), { type: "module" });
      this.#worker.postMessage({ module, memory: this.#memory });
    }
    const worker = this.#worker;
    let watchdog: number;
    return new Promise<unknown>((resolve, reject) => {
      const restart = (cause: string) => {
        reject(new Crash(`The engine ${cause}, even after a restart. Your game is kept.`));
        this.close();
        tell(`The engine ${cause}, and was restarted. Your game is kept.`);
      };
      this.#abandon = reject;
      watchdog = setTimeout(restart, 1000 * (seconds + GRACE_SECONDS), "stopped answering");
      worker.onerror = (event) => {
        event.preventDefault();
        restart("crashed");
      };
      worker.onmessage = ({ data }: MessageEvent<string>) => {
        const reply = JSON.parse(data) as Reply;
        if (reply.error?.startsWith("out of memory")) {
          this.#memory = Math.ceil(this.#memory / 4);
          restart("ran out of memory");
        } else if (reply.error) reject(new Error(inAppTerms(reply.error)));
        else if (reply.isDuringSearch) onReport(reply);
        else if (!reply.warning) resolve(reply);
      };
      worker.postMessage(line);
    }).finally(() => clearTimeout(watchdog));
  }
}
