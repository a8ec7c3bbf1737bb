/** Rations the calling thread, so that work done on it never holds up the event loop for long. */

import { afterThisTask, dropsCallbacks } from "./platform.js";

const BUDGET_MILLISECONDS = 10;

let turn: { start: number; end: Promise<void> } | undefined;

/** Whether this turn of the event loop has time left. The first question starts the clock. */
export function hasTime(): boolean {
  if (dropsCallbacks()) return true;
  turn ??= {
    start: performance.now(),
    end: new Promise<void>(afterThisTask).then(() => {
      turn = undefined;
    }),
  };
  return performance.now() - turn.start < BUDGET_MILLISECONDS;
}

/** Returns at once while there is time, and otherwise in the next turn. Rejects if `signal` has aborted. */
export async function breathe(signal?: AbortSignal): Promise<void> {
  while (!hasTime()) await turn?.end;
  signal?.throwIfAborted();
}

/** `items.map`, spread over as many turns as it needs. */
export async function mapInTurns<T, U>(
  items: readonly T[],
  convert: (item: T, index: number) => U,
  signal?: AbortSignal,
): Promise<U[]> {
  const results: U[] = [];
  for (const item of items) {
    if (!hasTime()) await breathe();
    signal?.throwIfAborted();
    results.push(convert(item, results.length));
  }
  return results;
}
