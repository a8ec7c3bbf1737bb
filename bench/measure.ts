/** Times the sides of one case in turn, round after round, so that they share the machine's noise. */

import { type Configuration, configure, type Engine, engine } from "trapdoor-wasm";
import type { Case, Host, Measurement, Side } from "./case.js";

const ROUNDS = 11;
const ROUND_MILLISECONDS = 70;
const WARM_UP_MILLISECONDS = 25;
/** In the first round, and whenever a side's workers have just been started. */
const COLD_MILLISECONDS = 200;

export interface Run {
  host: Host;
  /** Applies to every side that does not name a kernel. */
  kernel: Configuration["kernel"];
  onRound(done: number, total: number): void;
}

export async function measure(item: Case, { host, kernel, onRound }: Run): Promise<Measurement> {
  configure({ kernel, workers: undefined });
  const { ours, peers, note } = await item.prepare(host);
  const sides = [ours, ...peers];
  const times: number[][] = sides.map(() => []);
  const single = item.samples ?? item.slowRounds;
  const rounds = single ?? ROUNDS;
  let used: Engine | undefined;

  for (let round = 0; round < rounds; round++) {
    for (const [index, side] of sides.entries()) {
      configure({ kernel, workers: 0, ...side.settings });
      const current = await engine();
      used ??= current;
      const cold = round === 0 || current.workers > 0;
      if (!single) await repeat(side, cold ? COLD_MILLISECONDS : WARM_UP_MILLISECONDS);
      times[index]?.push(await repeat(side, single ? 0 : ROUND_MILLISECONDS));
    }
    onRound(round + 1, rounds);
  }

  const [own = [], ...others] = times;
  const centre = item.samples ? mean : median;
  const centres = others.map(centre);
  const best = centres.indexOf(Math.min(...centres));
  const ratios = own.map(
    (time, round) => Math.min(...others.map((peer) => peer[round] as number)) / time,
  );
  const peer = centres[best] as number;
  const ratio = item.samples ? peer / mean(own) : median(ratios);
  const error = Math.exp(
    2 * Math.hypot(relativeError(own), relativeError(others[best] as number[])),
  );
  return {
    ours: centre(own),
    peer,
    peerName: (peers[best] as Side).name,
    ratio,
    spread: item.samples
      ? [ratio / error, ratio * error]
      : [quantile(ratios, 0.25), quantile(ratios, 0.75)],
    ...(used as Engine),
    note: note?.(),
  };
}

/** Runs a side at least once and for at least this long, and returns the time per run. */
export async function repeat(side: Omit<Side, "name">, milliseconds: number): Promise<number> {
  const start = performance.now();
  let [runs, reported] = [0, 0];
  do {
    // A synchronous peer does not pay for an await.
    let result = side.run();
    if (result instanceof Promise) result = await result;
    if (side.selfTimed) reported += result as number;
    runs++;
  } while (performance.now() - start < milliseconds);
  return (side.selfTimed ? reported : performance.now() - start) / runs;
}

function mean(values: number[]): number {
  return values.reduce((sum, value) => sum + value, 0) / values.length;
}

function relativeError(values: number[]): number {
  const centre = mean(values);
  return Math.sqrt(
    mean(values.map((value) => (value / centre - 1) ** 2)) / Math.max(1, values.length - 1),
  );
}

function quantile(values: number[], fraction: number): number {
  return [...values].sort((a, b) => a - b)[Math.round(fraction * (values.length - 1))] as number;
}

function median(values: number[]): number {
  return quantile(values, 0.5);
}
