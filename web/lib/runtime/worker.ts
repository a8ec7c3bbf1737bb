/** A worker's whole program. The first message is the compiled module; later ones are calls. */

import type { Call } from "./calls.js";
import { Instance } from "./instance.js";
import { nodeThreads } from "./platform.js";

const port = (nodeThreads()?.parentPort ?? self) as unknown as MessagePort;
let instance: Instance | undefined;

port.addEventListener("message", ({ data }: MessageEvent<WebAssembly.Module | Call[]>) => {
  if (!instance) {
    instance = new Instance(data);
    port.postMessage("ready");
    return;
  }
  const calls = data as Call[];
  const report = instance.run(calls);
  const buffers = report.outcomes.flatMap((outcome) =>
    "value" in outcome && outcome.value instanceof Uint8Array ? [outcome.value.buffer] : [],
  );
  port.postMessage(report, buffers);
  for (const { args } of calls) {
    for (const argument of args) if (argument instanceof Uint8Array) argument.fill(0);
  }
});

port.addEventListener("messageerror", () => {
  throw new Error("A message could not be read.");
});
