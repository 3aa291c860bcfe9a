#!/usr/bin/env node
// The engine runs in a worker, so that the main thread can read stdin meanwhile and an interrupt is seen.

import { isMainThread, parentPort, receiveMessageOnPort, Worker, workerData } from "node:worker_threads";

const MOST_WAITING_CHUNKS = 64;

function passInputOn() {
  const sent = new Int32Array(new SharedArrayBuffer(4));
  // The engine writes to the descriptors itself, which Node's streams would make non-blocking.
  const worker = new Worker(new URL(import.meta.url), {
    workerData: { sent, flags: process.argv.slice(2) },
    stdout: true,
    stderr: true,
  });
  let waiting = 0;
  const send = (chunk) => {
    worker.postMessage(chunk);
    Atomics.add(sent, 0, 1);
    Atomics.notify(sent, 0);
    if (++waiting >= MOST_WAITING_CHUNKS) process.stdin.pause();
  };
  const end = () => send(new Uint8Array());
  // Stdin is left alone until the engine asks for it.
  worker.once("message", () => {
    process.stdin.on("data", send).on("end", end).on("error", end);
    worker.on("message", () => --waiting < MOST_WAITING_CHUNKS && process.stdin.resume());
  });
  worker.on("exit", (code) => process.exit(code));
}

class Input {
  #chunk = new Uint8Array();
  #received = 0;
  #begun = false;
  #ended = false;

  waits() {
    return this.#chunk.length > 0 || this.#ended || Atomics.load(workerData.sent, 0) !== this.#received;
  }

  /** Waits for some bytes and returns their count, which is 0 at the end. */
  read(into) {
    if (!this.#begun) parentPort.postMessage("begin");
    this.#begun = true;
    if (this.#chunk.length === 0 && !this.#ended) {
      while (!this.waits()) Atomics.wait(workerData.sent, 0, this.#received);
      this.#chunk = receiveMessageOnPort(parentPort).message;
      this.#ended = this.#chunk.length === 0;
      ++this.#received;
      parentPort.postMessage("taken");
    }
    const bytes = this.#chunk.subarray(0, into.length);
    into.set(bytes);
    this.#chunk = this.#chunk.subarray(bytes.length);
    return bytes.length;
  }
}

if (isMainThread) {
  passInputOn();
} else {
  const { default: run } = await import("./program.mjs");
  await run({
    arguments: workerData.flags,
    input: new Input(),
    preRun: [({ ENV }) => Object.assign(ENV, { HOME: process.env.HOME ?? process.env.USERPROFILE })],
    onExit: (code) => process.exit(code),
  });
}
