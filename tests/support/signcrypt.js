import { signcrypt } from "trapdoor-wasm";
import { E521, kummer, P521, recoverX } from "../reference/groups.js";
import { inverse, mod, toBigint, toBytes } from "../reference/numbers.js";
import { readKey } from "../reference/signcrypt.js";
import { utf8 } from "./helpers.js";

export const REFUSED = /DECRYPTION_FAILED|INVALID_CIPHERTEXT/;
export const message = utf8("— € 😀 漢字");
export const label = "form 7";

/** Key pairs, each with the reference's reading of it as `key`. */
export function people(count, suite, generate = signcrypt.generateKeyPair) {
  const person = async () => {
    const pair = await generate({ suite });
    return { ...pair, key: readKey(await pair.privateKey.export("der")) };
  };
  return Promise.all(Array.from({ length: count }, person));
}

export const ORDER_FOUR = E521.fromAffine({ x: 1n, y: 0n });

/** Encodings that are not of a point of prime order, some of them made from one that is. */
export function badPoints(suite, good) {
  const common = [suite.encode(suite.identity), Buffer.alloc(suite.bytes, 255)];
  if (suite.name === "ristretto255") {
    const p = 2n ** 255n - 19n;
    const s = toBigint(good.toReversed());
    // 1 and p - s are negative, 2 has no square root, and p - 1 would give y = 0.
    const values = [1n, 2n, p - 1n, p, p - s, s + 2n ** 255n];
    return [...common, ...values.map((value) => toBytes(value, 32).reverse())];
  }
  let y = 2n;
  while (recoverX(y, 0n) !== undefined) y++;
  const twist = suite.encode === kummer.encode ? mod((1n + y) * inverse(1n - y, P521), P521) : y;
  const value = toBigint(good);
  const mixed = [ORDER_FOUR, ORDER_FOUR.double()].map((small) => suite.decode(good).add(small));
  const values = [0n, 1n, P521 - 1n, P521, twist, value + P521, value + 2n ** 526n];
  return [...common, ...mixed.map(suite.encode), ...values.map((each) => toBytes(each, 66))];
}

/** Other spellings of a valid z, and its negative. */
export function badScalars({ q, bytes }, z) {
  const value = toBigint(z);
  const spareBit = 2n ** BigInt(8 * bytes - 1);
  return [value + q, value + 2n * q, q - value, value + spareBit].map((each) =>
    toBytes(each, bytes),
  );
}
