/** Spreads many calls over the pool. */

import type { Call, Name, Outcome, Result } from "./calls.js";
import { currentPool } from "./engine.js";

/** Long enough to hide a message's cost, and short enough to cancel promptly. */
const SLICE_MILLISECONDS = 12;
const MAX_SLICE = 2048;
/** A clock that ticks in whole milliseconds then still keeps a slice near its length. */
const GROWTH = 12;

export interface Batch<N extends Name> {
  count: number;
  callAt(index: number): Call<N>;
  /** Gets every outcome, in no fixed order. If it throws, the batch stops. */
  handle(outcome: Outcome<Result<N>>, index: number): void | Promise<void>;
  signal?: AbortSignal | undefined;
  /** Whether the whole batch takes a few milliseconds at most. */
  brief?: boolean;
}

export async function runBatch<N extends Name>(batch: Batch<N>): Promise<void> {
  const { count, callAt, handle, signal, brief = false } = batch;
  // Two feeders per worker, so that a slice is waiting whenever a worker finishes one.
  const feeders = brief ? 1 : Math.max(1, 2 * (await currentPool()).size);
  let next = 0;
  let slice = brief ? count : 1;

  async function feed(): Promise<void> {
    while (next < count) {
      const first = next;
      // Slices shrink toward the end, so that workers finish together, but not until messages dominate.
      const share = Math.ceil(Math.max((count - first) / feeders, slice / GROWTH));
      const length = Math.min(slice, share, count - first);
      next += length;
      const calls = Array.from({ length }, (_, offset) => callAt(first + offset));
      const { outcomes, milliseconds } = await (await currentPool()).submit(calls, {
        signal,
        brief,
      });
      const fitting = Math.floor((length * SLICE_MILLISECONDS) / milliseconds);
      slice = Math.max(1, Math.min(fitting, GROWTH * length, MAX_SLICE));
      for (const [offset, outcome] of outcomes.entries()) {
        if (stopped || signal?.aborted) return signal?.throwIfAborted();
        await handle(outcome, first + offset);
      }
    }
  }

  let stopped = false;
  try {
    await Promise.all(Array.from({ length: Math.min(feeders, count) }, feed));
  } finally {
    stopped = true;
    next = count;
  }
}
