/** A worker's whole program. A message is a list of calls, or the module that runs them from then on. */

import type { Call } from "./calls.js";
import { Instance } from "./instance.js";
import { nodeThreads } from "./platform.js";

/** Shorter results are quicker to copy than to transfer. */
const TRANSFER_BYTES = 16_384;

const port = (nodeThreads()?.parentPort ?? self) as unknown as MessagePort;
let instance: Instance | undefined;

port.addEventListener("message", ({ data }: MessageEvent<WebAssembly.Module | Call[]>) => {
  if (!instance || !Array.isArray(data)) {
    instance?.reset();
    instance = new Instance(data);
    port.postMessage("ready");
    return;
  }
  const report = instance.run(data);
  const results = report.outcomes
    .map((outcome): unknown => "value" in outcome && outcome.value)
    .filter(isBytes);
  const long = results
    .filter((bytes) => bytes.length >= TRANSFER_BYTES)
    .map((bytes) => bytes.buffer);
  port.postMessage(report, [...long, ...report.spare]);
  // What was not transferred is a copy, perhaps of a secret.
  for (const bytes of [
    ...results,
    ...data.flatMap((call) => call.args as unknown[]).filter(isBytes),
  ]) {
    if (bytes.length > 0) bytes.fill(0);
  }
});

port.addEventListener("messageerror", () => {
  throw new Error("A message could not be read.");
});

function isBytes(value: unknown): value is Uint8Array {
  return value instanceof Uint8Array;
}
