/** The encodings of keys as users pass them. */

import { call } from "../runtime/calls.js";
import { currentPool, run } from "../runtime/engine.js";
import type { Bytes } from "../shared/bytes.js";
import { readKeyBytes, readKeyInput } from "../shared/key-input.js";
import { boolean, readOptions } from "../shared/options.js";
import { readForeignKey } from "./foreign.js";

type Importer = "paillier_import_public" | "paillier_import_private" | "threshold_import_share";

/** A key in our own format. `variant` stands for every variant that serves the same purpose. */
export async function importOwn(
  importer: Importer,
  variant: string,
  expected: string,
  key: unknown,
  options: unknown,
): Promise<Bytes> {
  const { allowWeak = false } = readOptions(options, { allowWeak: boolean });
  const input = readKeyBytes(key, expected);
  const brief = importer === "paillier_import_public" && input.length < 4096;
  return run(call(importer, variant, input, allowWeak), { brief }).finally(() => input.fill(0));
}

/** A key for encryption, in our format or another library's. */
export async function importAny(secret: boolean, key: unknown, options: unknown): Promise<Bytes> {
  let input = readKeyInput(key);
  try {
    if (!(input instanceof Uint8Array)) {
      await currentPool("paillier_from_numbers");
      const numbers = readForeignKey(input, secret);
      input = await run(call("paillier_from_numbers", numbers)).finally(() => numbers.fill(0));
    }
    return await importOwn(
      secret ? "paillier_import_private" : "paillier_import_public",
      "standard",
      "a paillier key",
      input,
      options,
    );
  } finally {
    if (input instanceof Uint8Array) input.fill(0);
  }
}
