/** Long lists, worked on by the pool a run of items at a time. */

import { runBatch } from "../runtime/batch.js";
import { type Call, type Name, type Outcome, type Result, unwrap } from "../runtime/calls.js";
import { currentPool } from "../runtime/engine.js";
import { cancellable } from "./cancel.js";
import type { LongCallOptions } from "./options.js";

export interface Work<N extends Name> extends LongCallOptions {
  /** The most items in one call. Runs are shorter where that keeps every worker busy. */
  run: number;
  /** The call for items that start at position `first`. */
  callFor(first: number, end: number): Call<N>;
}

/** The outcome of each run of `total` items, in order, each passed through `read`. */
export function collectOutcomes<N extends Name, T>(
  total: number,
  { run, callFor, signal, onProgress }: Work<N>,
  read: (outcome: Outcome<Result<N>>, first: number) => T,
): Promise<T[]> {
  return cancellable(signal, async () => {
    const workers = Math.max(1, (await currentPool()).size);
    const runs = Math.ceil(total / run / workers) * workers;
    // An even length fills both lanes.
    const length = Math.min(run, 2 * Math.ceil(total / runs / 2));
    const results = new Array<T>(total && Math.ceil(total / length));
    const end = (index: number): number => Math.min(total, (index + 1) * length);
    let done = 0;
    await runBatch({
      count: results.length,
      signal,
      callAt: (index) => callFor(index * length, end(index)),
      handle(outcome, index) {
        results[index] = read(outcome, index * length);
        done += end(index) - index * length;
        onProgress?.({ done, total });
      },
    });
    return results;
  });
}

/** The result of each run, in order. The first failure fails them all. */
export function collect<N extends Name>(total: number, work: Work<N>): Promise<Result<N>[]> {
  return collectOutcomes(total, work, unwrap);
}
