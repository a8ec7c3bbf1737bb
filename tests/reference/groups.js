/** The groups, from docs/formats.md: the curves on noble-curves, and the primes on BigInt. */

import { edwards } from "@noble/curves/abstract/edwards.js";
import { ristretto255 } from "@noble/curves/ed25519.js";
import { inverse, mod, power, toBigint, toBytes } from "./numbers.js";

export const P521 = 2n ** 521n - 1n;
const D = -376014n;
const N521 =
  2n ** 519n - 337554763258501705789107630418782636071904961214051226618635150085779108655765n;

/** The x of this parity for a y, or undefined. */
export function recoverX(y, parity) {
  const square = mod((1n - y * y) * inverse(1n - D * y * y, P521), P521);
  const x = power(square, (P521 + 1n) / 4n, P521);
  if ((x * x) % P521 !== square) return undefined;
  return x % 2n === parity ? x : mod(-x, P521);
}

export const E521 = edwards({
  p: P521,
  n: N521,
  h: 4n,
  a: 1n,
  d: mod(D, P521),
  Gx: recoverX(12n, 0n),
  Gy: 12n,
});

function curve(Point, q, bytes, cofactor, encode, decode) {
  return {
    q,
    bytes,
    cofactor,
    encode,
    decode,
    generator: Point.BASE,
    identity: Point.ZERO,
    add: (a, b) => a.add(b),
    times: (point, scalar) => point.multiplyUnsafe(mod(scalar, q)),
  };
}

const e521 = curve(
  E521,
  N521,
  66,
  4n,
  (point) => {
    const { x, y } = point.toAffine();
    return toBytes(y | ((x % 2n) << 527n), 66);
  },
  (bytes) => {
    const y = BigInt.asUintN(527, toBigint(bytes));
    return E521.fromAffine({ x: recoverX(y, toBigint(bytes) >> 527n), y });
  },
);

/** The Kummer line with no ladder: u stands for either of two Edwards points. */
export const kummer = {
  ...e521,
  encode(point) {
    const { y } = point.toAffine();
    return toBytes(y === 1n ? 0n : mod((1n + y) * inverse(1n - y, P521), P521), 66);
  },
  decode(bytes) {
    const u = toBigint(bytes);
    return e521.decode(toBytes(mod((u - 1n) * inverse(u + 1n, P521), P521), 66));
  },
};

function ffdhe(bits, offset) {
  let e = 0n;
  for (let term = 1n << (bits + 70n), k = 1n; term > 0n; term /= k++) e += term;
  const p = 2n ** bits - 2n ** (bits - 64n) + ((e >> 200n) + offset) * 2n ** 64n - 1n;
  const bytes = Number(bits) / 8;
  return {
    p,
    q: p / 2n,
    bytes,
    generator: 2n,
    identity: 1n,
    encode: (value) => toBytes(value, bytes),
    decode: toBigint,
    add: (a, b) => (a * b) % p,
    times: (base, exponent) => power(base, mod(exponent, p / 2n), p),
  };
}

export const groups = {
  ristretto255: curve(
    ristretto255.Point,
    ristretto255.Point.Fn.ORDER,
    32,
    1n,
    (point) => Buffer.from(point.toBytes()),
    (bytes) => ristretto255.Point.fromBytes(bytes),
  ),
  e521,
  ffdhe2048: ffdhe(2048n, 560316n),
  ffdhe3072: ffdhe(3072n, 2625351n),
  ffdhe4096: ffdhe(4096n, 5736041n),
};

/** The sum of each [element, scalar]. */
export function combine(group, ...terms) {
  return terms.map((term) => group.times(...term)).reduce(group.add);
}

export const same = (group, a, b) => group.encode(a).equals(group.encode(b));
