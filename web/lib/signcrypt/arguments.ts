/** Limits, and the checks of arguments that several calls share. */

import type { Call, Name, Result } from "../runtime/calls.js";
import { run } from "../runtime/engine.js";
import { TrapdoorError } from "../runtime/errors.js";
import type { JobOptions } from "../runtime/pool.js";
import { type Bytes, viewData } from "../shared/bytes.js";
import { cancellable } from "../shared/cancel.js";
import { encodingOf, Key, PrivateKeyBase, type PublicKeyBase, withKey } from "../shared/key.js";
import { invalid, type Reader, readList } from "../shared/options.js";

export const SUITES = ["ristretto255", "e521", "e521-kummer"] as const;
/** @useDeclaredType */
export type Suite = (typeof SUITES)[number];

export const MAX_RECIPIENTS = 100_000;
const MAX_MESSAGE_BYTES = 1 << 28;
/** The longest message, with a slot for each of the most recipients. */
const MAX_BOX_BYTES = MAX_MESSAGE_BYTES + 100 * MAX_RECIPIENTS;

/** Whether hashing this many bytes, and this many more multiplications, take a few milliseconds. */
export function isBrief(bytes: Bytes, multiplications = 0): boolean {
  return bytes.length <= 1 << 18 && multiplications <= 16;
}

export function readMessage(value: unknown): Bytes {
  const remedy = " For more, send the data with encryptStream and sign its hash.";
  return viewData(value, "the message", MAX_MESSAGE_BYTES, remedy).slice();
}

export function readBox(value: unknown): Bytes {
  return viewData(value, "the box", MAX_BOX_BYTES).slice();
}

type SuiteKey = PublicKeyBase & { suite: Suite };

/** Reads one public key of this class and, if one is given, this suite. */
export function keyReader<K extends SuiteKey>(
  type: new (encoding: Bytes) => K,
  expected: string,
  suite?: Suite,
): Reader<K> {
  return (value, name) => {
    if (!(value instanceof Key)) throw invalid(name, `${expected}, imported`, value);
    if (value instanceof type && (!suite || value.suite === suite)) return value;
    const found =
      value instanceof type
        ? `one of the suite ${value.suite}, and not ${suite}`
        : value instanceof PrivateKeyBase
          ? "a private key"
          : "a key of another type";
    throw new TrapdoorError(
      "INVALID_KEY",
      `Expected ${name} to be ${expected}, but found ${found}.`,
    );
  };
}

/** The encodings of at least one key. */
export function readKeys(
  value: unknown,
  name: string,
  reader: Reader<SuiteKey>,
  most: number,
): Bytes[] {
  const keys = readList(value, name, reader, most);
  if (keys.length > 0) return keys.map(encodingOf);
  throw new TrapdoorError("INVALID_ARGUMENT", `${name} is empty, so nobody could open the box.`);
}

/** Runs a call that holds this private key's encoding. */
export function runWithKey<N extends Name>(
  key: Key,
  job: Call<N>,
  options: JobOptions,
): Promise<Result<N>> {
  return withKey(key, () => cancellable(options.signal, () => run(job, options)));
}
