/** Cramer-Shoup's equations on other libraries' arithmetic, with no envelope and no key formats. */

import { ristretto255 } from "@noble/curves/ed25519.js";
import { sha512 } from "@noble/hashes/sha2.js";
import { bytesToHex, concatBytes, hexToBytes } from "@noble/hashes/utils.js";
import { expectSame, randomBigint } from "../inputs.js";
import type { Power } from "./bigint.js";

export interface PeerGroup<E> {
  order: bigint;
  generator: E;
  times(element: E, scalar: bigint): E;
  add(a: E, b: E): E;
  equal(a: E, b: E): boolean;
  encode(element: E): Uint8Array;
  decode(bytes: Uint8Array): E;
  /** The same element, prepared for repeated use. */
  keep(element: E): E;
}

const toBigint = (bytes: Uint8Array): bigint => BigInt(`0x${bytesToHex(bytes)}`);

/** noble's constant-time multiplication, with its 8-bit tables for the key. */
export const nobleGroup: PeerGroup<typeof ristretto255.Point.BASE> = {
  order: ristretto255.Point.Fn.ORDER,
  generator: ristretto255.Point.BASE,
  times: (point, scalar) => point.multiply(scalar),
  add: (a, b) => a.add(b),
  equal: (a, b) => a.equals(b),
  encode: (point) => point.toBytes(),
  decode: (bytes) => ristretto255.Point.fromBytes(bytes),
  keep: (point) => point.precompute(8, false),
};

/** ffdhe2048, from its definition. The peer is spared the test that an element is a square. */
export function primeGroup(power: Power): PeerGroup<bigint> {
  let e = 0n;
  for (let term = 1n << 1982n, k = 1n; term > 0n; term /= k++) e += term;
  const p = (1n << 2048n) - (1n << 1984n) + (((e >> 64n) + 560_316n) << 64n) - 1n;
  return {
    order: p >> 1n,
    generator: 2n,
    times: (base, exponent) => power(base, exponent, p),
    add: (a, b) => (a * b) % p,
    equal: (a, b) => a === b,
    encode: (value) => hexToBytes(value.toString(16).padStart(512, "0")),
    decode: toBigint,
    keep: (value) => value,
  };
}

/** One key's encapsulation and decapsulation, checked against each other. */
export function peerScheme<E>(
  group: PeerGroup<E>,
  variant: "efficient" | "fast",
): { encrypt(): unknown; decrypt(): unknown } {
  const { order, generator, times, add, equal, encode, decode, keep } = group;
  const bits = order.toString(2).length;
  const random = (): bigint => randomBigint(bits + 64) % order;
  const secret = (): bigint => (variant === "fast" ? randomBigint((bits + 1) >> 1) : random());
  const [w, x, y, z] = [secret(), random(), random(), secret()];
  // In Fast, w is the paper's t.
  const g1 = keep(times(generator, variant === "fast" ? order - z : 1n));
  const g2 = keep(times(generator, w));
  const [c, d] = [keep(times(g1, x)), keep(times(g1, y))];
  const h = keep(times(variant === "fast" ? g2 : g1, z));
  const identity = add(generator, times(generator, order - 1n));
  const hash = (u1: Uint8Array, u2: Uint8Array): bigint => toBigint(sha512(concatBytes(u1, u2)));

  function encrypt(): Record<"u1" | "u2" | "v" | "mask", Uint8Array> {
    const r = random();
    const [u1, u2] = [encode(times(g1, r)), encode(times(g2, r))];
    const alpha = hash(u1, u2);
    // Modulo a prime alpha is short, so (c d^alpha)^r is the cheaper order. With tables it is not.
    const v =
      bits > 512
        ? times(add(c, times(d, alpha)), r)
        : add(times(c, r), times(d, (r * alpha) % order));
    return { u1, u2, v: encode(v), mask: encode(times(h, r)) };
  }

  const sent = encrypt();
  function decrypt(): Uint8Array | undefined {
    const [u1, u2, v] = [decode(sent.u1), decode(sent.u2), decode(sent.v)];
    const mask = times(variant === "fast" ? u2 : u1, z);
    const consistent =
      variant === "fast" ? equal(add(times(u1, w), mask), identity) : equal(times(u1, w), u2);
    const tagged = equal(times(u1, (x + hash(sent.u1, sent.u2) * y) % order), v);
    return consistent && tagged ? encode(mask) : undefined;
  }
  expectSame(decrypt(), sent.mask);
  return { encrypt, decrypt };
}
