/** A prime search that every worker takes part in, one short slice at a time. */

import { call } from "../runtime/calls.js";
import { broadcast, currentPool, run } from "../runtime/engine.js";
import type { Bytes } from "./bytes.js";
import { onAbort } from "./cancel.js";
import { splitList } from "./list.js";
import type { LongCallOptions, Progress } from "./options.js";

/** `done` and `total` count primes. The search is random, so the estimates are only means. */
export interface SearchProgress extends Progress {
  /** Candidates tried so far. */
  trials: number;
  /** The mean of `trials` at the end of such a search. */
  expectedTrials: number;
  /** The mean time still to go. It drops only when a prime is found: failed trials are no progress. */
  remainingMilliseconds: number | undefined;
}

export interface Search {
  count: number;
  bits: number;
  safe: boolean;
  /** Asks for a prime factor of p - 1 of this length, whose bytes then follow each prime's. */
  factorBits?: number | undefined;
}

/** Big-endian primes that are 3 mod 4 and have their top three bits set. */
export async function findPrimes(
  { count, bits, safe, factorBits }: Search,
  { signal, onProgress }: LongCallOptions<SearchProgress>,
): Promise<Bytes[]> {
  const pool = await currentPool("prime_search_vartime");
  const trialsPerPrime = pool.here.call("prime_expected_trials", bits, safe);
  const primes: Bytes[] = [];
  const finished = new AbortController();
  const stopListening = onAbort(signal, (reason) => finished.abort(reason));
  let trials = 0;
  let firstTrial: { time: number; trials: number } | undefined;

  function report(): void {
    // The pace is measured from the first trials on, since the sieve runs before them.
    if (trials > 0) firstTrial ??= { time: performance.now(), trials };
    const pace = firstTrial && (performance.now() - firstTrial.time) / (trials - firstTrial.trials);
    onProgress?.({
      done: primes.length,
      total: count,
      trials,
      expectedTrials: Math.round(count * trialsPerPrime),
      remainingMilliseconds: Number.isFinite(pace)
        ? Number(pace) * (count - primes.length) * trialsPerPrime
        : undefined,
    });
  }

  async function search(): Promise<void> {
    while (primes.length < count) {
      const slice = await run(call("prime_search_vartime", bits, safe, factorBits), {
        signal: finished.signal,
      });
      const [tried, prime] = splitList(slice) as [Bytes, Bytes?];
      if (finished.signal.aborted || primes.length === count) prime?.fill(0);
      finished.signal.throwIfAborted();
      if (primes.length === count) return;
      trials += new DataView(tried.buffer).getUint32(0, true);
      if (prime) primes.push(prime);
      report();
    }
  }

  try {
    await Promise.race(Array.from({ length: Math.max(1, pool.size) }, search));
    return primes;
  } catch (error) {
    for (const prime of primes) prime.fill(0);
    throw error;
  } finally {
    finished.abort();
    stopListening();
    broadcast(call("prime_search_end", bits, safe, factorBits));
  }
}
