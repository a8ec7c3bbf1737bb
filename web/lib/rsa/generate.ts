/** Searches for primes until Rust has enough that suit the key. */

import { call } from "../runtime/calls.js";
import { callHere, here, run } from "../runtime/engine.js";
import { type Bytes, concat } from "../shared/bytes.js";
import { joinList } from "../shared/list.js";
import type { LongCallOptions } from "../shared/options.js";
import { findPrimes, type SearchProgress } from "../shared/primes.js";

/** Returns the private key's encoding. `shape` is as `rsa_generate` reads it. */
export async function generate(
  shape: Uint32Array,
  { signal, onProgress }: LongCallOptions<SearchProgress>,
): Promise<Bytes> {
  let primes: Bytes = new Uint8Array();
  let missing = await callHere("rsa_missing_primes", shape, primes);
  const total = missing.length;
  let trials = 0;
  try {
    for (let bits = missing[0]; bits !== undefined; bits = missing[0]) {
      const count = missing.filter((length) => length === bits).length;
      const [earlier, scale] = [trials, missing.length / count];
      let last: SearchProgress | undefined;
      // A prime counts as done only once it is known to suit.
      const report = (progress: SearchProgress): void => {
        signal?.throwIfAborted();
        last = progress;
        trials = earlier + progress.trials;
        onProgress?.({
          done: total - missing.length,
          total,
          trials,
          expectedTrials: Math.round(earlier + scale * progress.expectedTrials),
          remainingMilliseconds:
            progress.remainingMilliseconds && scale * progress.remainingMilliseconds,
        });
      };
      const found = await findPrimes({ count, bits, safe: false }, { signal, onProgress: report });
      const pieces = [primes, joinList(found)];
      primes = concat(pieces);
      for (const secret of [...pieces, ...found]) secret.fill(0);
      missing = here().call("rsa_missing_primes", shape, primes);
      if (last && missing.length === 0) report(last);
    }
    return await run(call("rsa_generate", shape, primes), { signal });
  } finally {
    primes.fill(0);
  }
}
