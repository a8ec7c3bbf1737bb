/** The body of a ciphertext, in slabs of chunks that any thread can seal or open. */

import { runBatch } from "../runtime/batch.js";
import { type Call, call, unwrap } from "../runtime/calls.js";
import { here, run } from "../runtime/engine.js";
import { type Bytes, concat } from "../shared/bytes.js";
import type { LongCallOptions } from "../shared/options.js";

const CHUNK_BYTES = 65_536;
const TAG_BYTES = 16;
const TINY_BYTES = 1024;
export const SLAB_CHUNKS = 16;

export interface Direction {
  name: "seal_chunks" | "open_chunks";
  /** The bytes of a whole chunk, going in and coming out. */
  input: number;
  output: number;
}

export const SEAL: Direction = {
  name: "seal_chunks",
  input: CHUNK_BYTES,
  output: CHUNK_BYTES + TAG_BYTES,
};
export const OPEN: Direction = {
  name: "open_chunks",
  input: CHUNK_BYTES + TAG_BYTES,
  output: CHUNK_BYTES,
};

/** Gives up `slab`, which starts at chunk number `first`. */
export function slabCall(
  direction: Direction,
  key: Bytes,
  first: number,
  last: boolean,
  slab: Bytes,
): Call<Direction["name"]> {
  return { ...call(direction.name, key, first, last, slab), transfer: slab.buffer };
}

/** Copies a body into at least one slab. */
export function toSlabs(direction: Direction, body: Uint8Array): Bytes[] {
  const size = SLAB_CHUNKS * direction.input;
  const slabs = [body.slice(0, size)];
  for (let start = size; start < body.length; start += size)
    slabs.push(body.slice(start, start + size));
  return slabs;
}

/** Seals or opens a whole body, and puts `lead` before the result. Gives up the slabs and the key. */
export async function processBody(
  direction: Direction,
  key: Bytes,
  slabs: Bytes[],
  lead: Bytes | undefined,
  { signal, onProgress }: LongCallOptions = {},
): Promise<Bytes> {
  const callAt = (index: number): Call<Direction["name"]> =>
    slabCall(
      direction,
      key,
      index * SLAB_CHUNKS,
      index === slabs.length - 1,
      slabs[index] as Bytes,
    );
  const input = slabs.reduce((sum, slab) => sum + slab.length, 0);
  const chunks = Math.max(1, Math.ceil(input / direction.input));
  const output = Math.max(0, input + chunks * (direction.output - direction.input));
  const total = Math.min(input, output);
  try {
    if (slabs.length === 1) {
      const job = callAt(0);
      // Asking the pool for time would cost more than the work.
      const body =
        input <= TINY_BYTES
          ? here().call(job.name, ...job.args)
          : await run(job, { signal, brief: true });
      onProgress?.({ done: total, total });
      return lead ? concat([lead, body]) : body;
    }
    const start = lead?.length ?? 0;
    const result = new Uint8Array(start + output);
    if (lead) result.set(lead);
    let finished = 0;
    await runBatch({
      count: slabs.length,
      callAt,
      signal,
      handle(outcome, index) {
        result.set(unwrap(outcome), start + index * SLAB_CHUNKS * direction.output);
        onProgress?.({ done: Math.min(total, ++finished * SLAB_CHUNKS * CHUNK_BYTES), total });
      },
    });
    return result;
  } finally {
    key.fill(0);
  }
}
