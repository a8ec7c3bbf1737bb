import { here } from "../runtime/engine.js";
import { type Range, rangeOf } from "../shared/amount.js";
import { bytesToBigint } from "../shared/bigint.js";
import type { Bytes } from "../shared/bytes.js";

/** What the bookkeeping around rows needs to know of a public key. Its modulus is N. */
export interface Space extends Range {
  /** The public key's encoding. */
  readonly key: Bytes;
  readonly fingerprint: Bytes;
}

export function spaceOf(key: Bytes): Space {
  const n = bytesToBigint(here().call("key_field", key, 0));
  return { ...rangeOf(n), key, fingerprint: here().call("key_fingerprint", key) };
}
