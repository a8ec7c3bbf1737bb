/** Ciphertexts as callers pass them, held to the receiver's limits. */

import { here } from "../runtime/engine.js";
import { TrapdoorError } from "../runtime/errors.js";
import {
  type AmountOptions,
  declare,
  type Format,
  factorBetween,
  sameScale,
  VALUE_BOUND,
  withinRange,
} from "../shared/amount.js";
import { bytesOrUndefined, copyBuffers, type Data } from "../shared/bytes.js";
import type { JsonKey } from "../shared/key-input.js";
import { invalid, readList, typeName } from "../shared/options.js";
import { Ciphertext, type Contents, contentsOf } from "./ciphertext.js";
import { decodeCiphertext, type Stored } from "./formats.js";
import { readPheCiphertext } from "./phe.js";
import { Product } from "./product.js";
import { readNumber, requireSameKey, type Space } from "./space.js";

/** A ciphertext, its exported bytes, python-paillier's JSON as text or an object, or a bare number. */
export type CiphertextInput = Ciphertext | Data | { v: string; e: number } | bigint;

const MAX_BYTES = 1 << 16;

/** A list of unread ciphertexts that the caller can no longer change. */
export function copyList(items: unknown, name: string): unknown[] {
  return copyBuffers(
    readList(items, name, (item) => item),
    name,
  );
}

/** Reads a ciphertext, and refuses 0 and the other multiples of n. */
export function readCiphertext(space: Space, input: unknown, limits: AmountOptions = {}): Contents {
  const contents = ciphertextReader(space, limits)(input);
  if (!(input instanceof Ciphertext))
    here().call("paillier_check", space.key, contents.product.number());
  return contents;
}

/** For lists, whose numbers the caller checks all at once. */
export function ciphertextReader(
  space: Space,
  limits: AmountOptions,
): (input: unknown) => Contents {
  const [declared, check] = [declare(limits, VALUE_BOUND), limitCheck(limits)];
  return (input) => {
    let contents: Contents;
    if (input instanceof Ciphertext) {
      contents = contentsOf(input);
      requireSameKey(space, contents.product.space);
    } else {
      const { format, number } =
        typeof input === "bigint"
          ? { format: declared, number: readNumber(space, input, "The ciphertext") }
          : parse(space, input, limits);
      contents = {
        format: withinRange(space, format),
        product: new Product(space, [number], false),
      };
    }
    check(contents.format);
    return contents;
  };
}

/** Refuses a format with more decimals or a larger bound than the receiver allows. */
export function limitCheck(limits: AmountOptions): (format: Format) => void {
  const most = declare(limits, VALUE_BOUND);
  const refuse = (what: string): never => {
    throw new TrapdoorError(
      "INVALID_CIPHERTEXT",
      `The ciphertext declares ${what} than this call allows.`,
    );
  };
  return (format) => {
    // A base-16 place takes four decimals.
    if (
      limits.decimals !== undefined &&
      format.decimals + 4 * Math.max(0, format.hexits) > most.decimals
    )
      refuse("more decimals");
    if (limits.bound === undefined) return;
    if (sameScale(format, most) && format.bound <= most.bound) return;
    const finer = {
      decimals: Math.max(format.decimals, most.decimals),
      hexits: Math.max(format.hexits, 0),
    };
    if (format.bound * factorBetween(format, finer) > most.bound * factorBetween(most, finer))
      refuse("a larger bound");
  };
}

function parse(space: Space, input: unknown, { bound, decimals }: AmountOptions): Stored {
  if (typeName(input) === "Object")
    return readPheCiphertext(space, input as JsonKey, bound, decimals);
  const data = typeof input === "string" ? input : bytesOrUndefined(input, "the ciphertext");
  if (data === undefined)
    throw invalid("the ciphertext", "a Ciphertext, its bytes or python-paillier's JSON", input);
  if (data.length > MAX_BYTES)
    throw new TrapdoorError("LIMIT_EXCEEDED", `A ciphertext has at most ${MAX_BYTES} bytes.`);
  // Our records start with a T.
  if (typeof data !== "string" && data[0] === 0x54) return decodeCiphertext(space, data);
  let json: unknown;
  try {
    json = JSON.parse((typeof data === "string" ? data : new TextDecoder().decode(data)).trim());
  } catch {
    // The message below covers it.
  }
  if (typeName(json) === "Object") return parse(space, json, { bound, decimals });
  throw new TrapdoorError(
    "INVALID_CIPHERTEXT",
    "The ciphertext is neither the bytes of export() nor whole JSON from python-paillier. Decode any base64 or hex first, and pass a bare number as a bigint.",
  );
}
