// The engine behind its JSON protocol. The first message has its options, and each later one is a line.

import { createEngine, type Engine, type EngineOptions } from "ziggurat-hex";

let engine: Promise<Engine> | undefined;

onmessage = ({ data }: MessageEvent<EngineOptions | string>) => {
  if (typeof data !== "string") engine = createEngine(data);
  else engine?.then((ready) => ready.send(data, (line) => postMessage(line))).catch(reportError);
};
