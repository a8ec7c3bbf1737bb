/** Times one operation: its first call, its warm calls, and how long it holds the calling thread. */

import { repeat } from "../measure.js";

/** Long enough for a clock that ticks in tenths of a millisecond. */
const LOOP_MILLISECONDS = 15;

export type Operation<T = unknown> = () => T | Promise<T>;

/** In milliseconds. */
export interface Timing {
  first: number;
  warm: number;
  /** The longest wait of a timer during the first call or the second. */
  block: number;
}

export async function timeOperation<T>(run: Operation<T>): Promise<[Timing, T]> {
  const first = await watch(run);
  const second = await watch(run);
  const warm = second.time < LOOP_MILLISECONDS ? await timeWarm(run) : second.time;
  return [{ first: first.time, warm, block: Math.max(first.block, second.block) }, first.result];
}

/** The best of three short loops, or one run of something slow. */
export async function timeWarm(run: Operation): Promise<number> {
  let best = Number.POSITIVE_INFINITY;
  for (let round = 0; round < 3 && !(round > 0 && best > 4 * LOOP_MILLISECONDS); round++) {
    await new Promise((resolve) => setTimeout(resolve));
    best = Math.min(best, await repeat({ run }, LOOP_MILLISECONDS));
  }
  return best;
}

async function watch<T>(run: Operation<T>): Promise<{ time: number; block: number; result: T }> {
  await new Promise((resolve) => setTimeout(resolve));
  const start = performance.now();
  let [tick, block] = [start, 0];
  const beat = (): void => {
    const now = performance.now();
    [tick, block] = [now, Math.max(block, now - tick)];
  };
  const timer = setInterval(beat, 4);
  try {
    const result = await run();
    beat();
    if ([result].flat().some(isRefusal)) throw new Error("A good input was refused.");
    return { time: tick - start, block, result };
  } finally {
    clearInterval(timer);
  }
}

function isRefusal(result: unknown): boolean {
  return result === false || (result as PromiseSettledResult<unknown>)?.status === "rejected";
}
