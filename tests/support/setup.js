import fc from "fast-check";
import { configure } from "trapdoor-wasm";
import { beforeEach } from "vitest";

const reset = () =>
  configure({
    kernel: process.env.TRAPDOOR_KERNEL,
    workers: 2,
    workerUrl: undefined,
    wasm: undefined,
  });

reset();
beforeEach(reset);
fc.configureGlobal({ seed: 1, numRuns: 30 });
