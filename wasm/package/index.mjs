// index.d.mts documents this.

import load from "./library.mjs";

export class QueryError extends Error {
  name = "QueryError";

  constructor({ error, field }) {
    super(error);
    this.field = field;
  }
}

async function compile() {
  const address = new URL("library.wasm", import.meta.url);
  if (address.protocol !== "file:") return WebAssembly.compile(await (await fetch(address)).arrayBuffer());
  const files = "node:fs/promises"; // Bundlers leave a variable alone.
  const { readFile } = await import(/* @vite-ignore */ /* webpackIgnore: true */ files);
  return WebAssembly.compile(await readFile(address));
}

export async function createEngine({ memory = 64, seed = Math.random() * 2 ** 32, module } = {}) {
  if (!(memory >= 1 && memory <= 1024)) throw new RangeError("memory must be from 1 to 1024 megabytes");
  const compiled = module ?? (await compile());
  const library = await new Promise((resolve, reject) => {
    const instantiateWasm = (imports, done) => void WebAssembly.instantiate(compiled, imports).then(done, reject);
    load({ instantiateWasm }).then(resolve, reject);
  });
  library._start_engine(memory, seed);

  let busy = false;
  function send(line, onReply) {
    if (busy) throw new Error("the engine is amid a query, or has crashed in one");
    const failures = []; // An exception must not unwind the engine's own calls.
    library.onReply = (reply) => {
      try {
        onReply(reply);
      } catch (error) {
        failures.push(error);
      }
    };
    const text = library.stringToNewUTF8(line);
    busy = true;
    library._answer(text);
    busy = false;
    library._free(text);
    if (failures.length > 0) throw failures[0];
  }

  function ask(query, onReport) {
    let answer;
    send(JSON.stringify({ id: "", ...query }), (line) => {
      const reply = JSON.parse(line);
      if ("error" in reply) throw new QueryError(reply);
      if (reply.isDuringSearch) onReport?.(reply);
      else answer = reply;
    });
    return answer;
  }

  return { send, ask };
}
