/** Decrypts many ciphertexts. Under a batch key, those for distinct exponents share one power. */

import { runBatch } from "../runtime/batch.js";
import { call, unwrap } from "../runtime/calls.js";
import { type ErrorCode, TrapdoorError } from "../runtime/errors.js";
import type { Bytes } from "../shared/bytes.js";
import { cancellable } from "../shared/cancel.js";
import { joinList, splitList } from "../shared/list.js";
import { type Reader, readList } from "../shared/options.js";
import { takeText } from "./formats.js";
import type { Cipher } from "./options.js";

export interface Item {
  /** Which of the key's public keys it is for. */
  slot: number;
  /** What the private operation needs: the ciphertext, or an envelope's header. */
  input: Bytes;
  /** Opens an envelope's body with its session key. */
  finish?: (key: Bytes) => Promise<Bytes>;
}

export async function decryptItems(
  encoding: Bytes,
  ciphertexts: unknown,
  readItem: Reader<Item>,
  { scheme, label, signal, onProgress }: Cipher,
  brief: boolean,
): Promise<PromiseSettledResult<Bytes>[]> {
  // The n-th item of each slot joins the n-th group, so that no group repeats an exponent.
  const groups: (Item & { index: number })[][] = [];
  const counts: number[] = [];
  const results: PromiseSettledResult<Bytes>[] = [];
  let [total, done] = [0, 0];

  /** A fault of one item. Anything else, such as cancelling, ends the whole batch. */
  function fail(index: number, reason: unknown): void {
    if (!(reason instanceof TrapdoorError)) throw reason;
    results[index] = { status: "rejected", reason };
  }

  results.length = readList(ciphertexts, "ciphertexts", (value, name) => {
    const index = total++;
    try {
      const item = readItem(value, name);
      const position = counts[item.slot] ?? 0;
      counts[item.slot] = position + 1;
      groups[position] ??= [];
      groups[position].push({ ...item, index });
    } catch (reason) {
      fail(index, reason);
      done++;
    }
  }).length;

  await cancellable(signal, () =>
    runBatch({
      count: groups.length,
      signal,
      brief: brief && groups.length === 1,
      callAt(position) {
        const group = groups[position] ?? [];
        const slots = Uint8Array.from(group, (item) => item.slot);
        return call(
          "rsa_decrypt_batch",
          encoding,
          scheme,
          label,
          slots,
          joinList(group.map((item) => item.input)),
        );
      },
      async handle(outcome, position) {
        const entries = "value" in outcome ? splitList(outcome.value) : [];
        for (const { index, finish } of groups[position] ?? []) {
          try {
            unwrap(outcome);
            const [code, value] = entries.splice(0, 2) as [Bytes, Bytes];
            if (code.length > 0)
              throw new TrapdoorError(takeText(code) as ErrorCode, takeText(value));
            results[index] = { status: "fulfilled", value: finish ? await finish(value) : value };
          } catch (reason) {
            fail(index, reason);
          }
          signal?.throwIfAborted();
          onProgress?.({ done: ++done, total });
        }
      },
    }),
  );
  return results;
}
