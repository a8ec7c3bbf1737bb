/** One decryption, shared among workers. Each raises some parts to their digits. */

import { call, epochTime, unwrap } from "../runtime/calls.js";
import { currentPool } from "../runtime/engine.js";
import { type Bytes, concat } from "../shared/bytes.js";

/** One thread's share of a decryption. */
export interface PartReport {
  /** Counted from 1, or null for the calling thread. */
  worker: number | null;
  /** The parts that it took, counted from 0. */
  parts: number[];
  /** When it began, in milliseconds from the start of the decryption. */
  start: number;
  /** How long it took. */
  milliseconds: number;
}

interface Observer {
  signal: AbortSignal | undefined;
  onPart: ((report: PartReport) => void) | undefined;
}

export async function splitDecapsulation(
  key: Bytes,
  { bits, parts }: { bits: number; parts: number },
  header: Bytes,
  label: Bytes,
  { signal, onPart }: Observer,
): Promise<Bytes> {
  const pool = await currentPool();
  const began = epochTime();
  // Parts on one thread share their squarings, so splitting pays only where a worker is free.
  const count = Math.max(1, Math.min(parts, pool.vacancies));
  const jobs = Array.from({ length: count }, async (_, index) => {
    const [from, to] = [index, index + 1].map((edge) => Math.floor((edge * parts) / count)) as [
      number,
      number,
    ];
    const brief = count === 1 && bits <= 4096;
    const done = await pool.submit([call("elgamal_share", key, header, from, to)], {
      signal,
      brief,
    });
    const share = unwrap(done.outcomes[0]);
    onPart?.({
      worker: done.worker,
      parts: Array.from({ length: to - from }, (_, offset) => from + offset),
      start: Math.max(0, done.startedAt - began),
      milliseconds: done.milliseconds,
    });
    return share;
  });
  const shares = await Promise.all(jobs);
  const joined = concat(shares);
  try {
    return pool.here.call("elgamal_combine", key, header, label, joined);
  } finally {
    for (const secret of [joined, ...shares]) secret.fill(0);
  }
}
