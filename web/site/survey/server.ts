/** The server's ways of working, honest and not. */

import type { verifiable } from "trapdoor-wasm";
import { type Bytes, flipped } from "../ui/bytes.js";
import { following, type Job } from "../ui/task.js";

export interface Conduct {
  /** What it multiplies the first row by, where it was asked for 1. */
  firstWeight: number;
  altersResult?: boolean;
}

export const CONDUCTS: Record<string, Conduct> = {
  "Is honest": { firstWeight: 1 },
  "Leaves out a row": { firstWeight: 0 },
  "Counts a row twice": { firstWeight: 2 },
  "Alters the encrypted total": { firstWeight: 1, altersResult: true },
};

export async function serve(
  publicKey: verifiable.PublicKey,
  rows: Bytes[],
  { firstWeight, altersResult }: Conduct,
  job: Job,
): Promise<Bytes> {
  const weights = rows.map((_, index) => (index === 0 ? firstWeight : 1));
  const result = await publicKey.evaluate(rows, weights, following(job, "Adding…"));
  return altersResult ? flipped(result, 200) : result;
}
