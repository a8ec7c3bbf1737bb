/** Scaled integers to ciphertexts' numbers, and back. */

import { type Call, call } from "../runtime/calls.js";
import { encodePlaintexts } from "../shared/amount.js";
import { bigintToBytes } from "../shared/bigint.js";
import { type Bytes, cut } from "../shared/bytes.js";
import { collect } from "../shared/collect.js";
import type { LongCallOptions } from "../shared/options.js";
import { Product } from "./product.js";
import type { Space } from "./space.js";

export function encryptCall(space: Space, values: bigint[]): Call<"paillier_encrypt"> {
  return call("paillier_encrypt", space.key, encodePlaintexts(space, values));
}

export async function encryptAll(
  space: Space,
  values: bigint[],
  { signal, onProgress }: LongCallOptions,
): Promise<Product[]> {
  const callFor = (first: number, end: number): Call<"paillier_encrypt"> =>
    encryptCall(space, values.slice(first, end));
  const pairs = await collect(values.length, { run: 2, callFor, signal, onProgress });
  return pairs
    .flatMap((pair) => cut(pair, space.cipherBytes))
    .map((number) => new Product(space, [number], false));
}

/** It returns m + bound, and fails unless m is within the bound. */
export function decryptCall(
  privateKey: Bytes,
  product: Product,
  bound: bigint,
): Call<"paillier_decrypt"> {
  return call("paillier_decrypt", privateKey, product.number(), bigintToBytes(bound));
}
