/** Hybrid decryption, for any family that can recover a session key from a header. */

import { runBatch } from "../runtime/batch.js";
import { type Call, type Name, unwrap } from "../runtime/calls.js";
import { TrapdoorError } from "../runtime/errors.js";
import { type Bytes, type Data, viewData } from "../shared/bytes.js";
import { cancellable } from "../shared/cancel.js";
import { readList } from "../shared/options.js";
import { OPEN, processBody, toSlabs } from "./chunks.js";
import { NO_LABEL, type Settings } from "./options.js";
import { MAX_MESSAGE_BYTES } from "./sender.js";
import { chunkStream } from "./stream.js";

export interface Receiver {
  headerBytes: number;
  /** A call that returns the session key: the cheapest way, for batches. */
  decapsulateCall(header: Bytes, label: Bytes): Call<Name & `${string}_decapsulate`>;
  /** The session key, as soon as possible. */
  decapsulate(header: Bytes, label: Bytes, signal: AbortSignal | undefined): Promise<Bytes>;
}

interface Ciphertext {
  header: Bytes;
  slabs: Bytes[];
}

export function viewCiphertext(headerBytes: number, value: unknown, name: string): Uint8Array {
  const most = headerBytes + (MAX_MESSAGE_BYTES / OPEN.output) * OPEN.input;
  return viewData(value, name, most, " Use decryptStream for more.");
}

function readCiphertext({ headerBytes }: Receiver, value: unknown, name: string): Ciphertext {
  const bytes = viewCiphertext(headerBytes, value, name);
  return { header: bytes.slice(0, headerBytes), slabs: toSlabs(OPEN, bytes.subarray(headerBytes)) };
}

export function decrypt(receiver: Receiver, ciphertext: Data, settings: Settings): Promise<Bytes> {
  const { header, slabs } = readCiphertext(receiver, ciphertext, "the ciphertext");
  return cancellable(settings.signal, async () => {
    const key = await receiver.decapsulate(header, settings.label ?? NO_LABEL, settings.signal);
    return processBody(OPEN, key, slabs, undefined, settings);
  });
}

export async function decryptMany(
  receiver: Receiver,
  ciphertexts: Iterable<Data>,
  { label = NO_LABEL, signal, onProgress }: Settings,
): Promise<PromiseSettledResult<Bytes>[]> {
  const readable: (Ciphertext & { index: number })[] = [];
  let index = 0;
  const results = readList(ciphertexts, "ciphertexts", (value, name) => {
    try {
      readable.push({ index: index++, ...readCiphertext(receiver, value, name) });
      return undefined;
    } catch (reason) {
      return failed(reason);
    }
  }) as PromiseSettledResult<Bytes>[];
  let done = results.length - readable.length;
  await cancellable(signal, () =>
    runBatch({
      count: readable.length,
      callAt: (item) => receiver.decapsulateCall((readable[item] as Ciphertext).header, label),
      signal,
      async handle(outcome, item) {
        const { index, slabs } = readable[item] as (typeof readable)[number];
        try {
          const value = await processBody(OPEN, unwrap(outcome), slabs, undefined, { signal });
          results[index] = { status: "fulfilled", value };
        } catch (reason) {
          results[index] = failed(reason);
        }
        onProgress?.({ done: ++done, total: results.length });
      },
    }),
  );
  return results;
}

/** A fault of one item. Anything else, such as cancelling, ends the whole batch. */
function failed(reason: unknown): PromiseRejectedResult {
  if (reason instanceof TrapdoorError) return { status: "rejected", reason };
  throw reason;
}

export function decryptStream(
  receiver: Receiver,
  settings: Settings<{ done: number }>,
): ReadableWritablePair<Bytes, Data> {
  const start = async (header: Bytes): Promise<{ key: Bytes }> => ({
    key: await receiver.decapsulate(header, settings.label ?? NO_LABEL, settings.signal),
  });
  return chunkStream(OPEN, receiver.headerBytes, start, settings);
}
