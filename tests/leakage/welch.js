/** Whether two classes of input take different times, by Welch's t test as dudect applies it. */

import { randomInt } from "node:crypto";

const WARM_UP_MILLISECONDS = 300;
/** Inputs of each class. Both have as many, in buffers of their own, so that caches favour neither. */
const POOL = 256;
/** Interruptions only ever add time, so the test is repeated on the faster shares of all samples. */
const CROPS = [0.25, 0.5, 0.75, 0.9, 0.99, 1];

function moments(times) {
  const mean = times.reduce((sum, time) => sum + time, 0) / times.length;
  const squares = times.reduce((sum, time) => sum + (time - mean) ** 2, 0);
  return { mean, errorSquared: squares / (times.length - 1) / times.length };
}

/** The largest |t| over all crops, and in that crop how much longer the first class takes. */
export function welch(classes) {
  const sorted = Float64Array.from(classes.flat()).sort();
  const crops = CROPS.map((share) => {
    const limit = sorted[Math.ceil(share * sorted.length) - 1];
    const [x, y] = classes.map((times) => moments(times.filter((time) => time <= limit)));
    const gap = x.mean - y.mean;
    // A crop that one class misses altogether gives no number, and then a wider one shows the gap.
    return { t: Math.abs(gap) / Math.sqrt(x.errorSquared + y.errorSquared) || 0, gap };
  });
  const [worst] = crops.sort((x, y) => y.t - x.t);
  return { ...worst, samples: sorted.length, median: sorted[sorted.length >> 1] };
}

/** Times `run` in nanoseconds, on inputs of the two classes in random order. */
export async function measure({ inputs, run }, seconds) {
  const pool = [];
  for (let at = 0; at < 2 * POOL; at++) {
    const group = (at + (at >> 1)) % 2;
    pool.push({ group, input: Uint8Array.from(await inputs[group]()) });
  }
  const scratch = new Uint8Array(Math.max(...pool.map(({ input }) => input.length)));
  function sample(milliseconds) {
    const classes = [[], []];
    for (const end = performance.now() + milliseconds; performance.now() < end; ) {
      const { group, input } = pool[randomInt(pool.length)];
      scratch.set(input);
      const argument = scratch.subarray(0, input.length);
      const start = process.hrtime.bigint();
      run(argument);
      const time = process.hrtime.bigint() - start;
      classes[group].push(Number(time));
    }
    return classes;
  }
  sample(WARM_UP_MILLISECONDS);
  return welch(sample(1000 * seconds));
}
