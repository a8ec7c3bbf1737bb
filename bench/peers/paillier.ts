/** The equations of the schemes that no library offers, CRT included, on another library's powers. */

import { expectSame, randomBigint } from "../inputs.js";
import type { Power } from "./bigint.js";

export interface Primes {
  p: bigint;
  q: bigint;
}

const length = (value: bigint): number => value.toString(2).length;
const mod = (value: bigint, modulus: bigint): bigint => ((value % modulus) + modulus) % modulus;
const below = (bound: bigint): bigint => randomBigint(length(bound) + 64) % bound;

function inverse(value: bigint, modulus: bigint): bigint {
  let [a, b, x, y] = [mod(value, modulus), modulus, 1n, 0n];
  while (b > 0n) [a, b, x, y] = [b, a % b, y, x - (a / b) * y];
  return mod(x, modulus);
}

/** Computes modulo the k-th power of each prime, and joins the halves. */
function crt(
  { p, q }: Primes,
  k: bigint,
): (half: (prime: bigint, modulus: bigint) => bigint) => bigint {
  const [first, second] = [p ** k, q ** k];
  const factor = inverse(second, first);
  return (half) => {
    const low = half(q, second);
    return low + second * mod((half(p, first) - low) * factor, first);
  };
}

/** Remembers a constant of each prime. */
function perPrime(
  { p, q }: Primes,
  constant: (prime: bigint) => bigint,
): (prime: bigint) => bigint {
  const [first, second] = [constant(p), constant(q)];
  return (prime) => (prime === p ? first : second);
}

/** Decryption for s = 1 or 2, where the logarithm's series ends with x^2 / 2. */
function decrypter(power: Power, primes: Primes, s: bigint): (c: bigint) => bigint {
  const [join, n] = [crt(primes, s), primes.p * primes.q];
  const log = (c: bigint, prime: bigint): bigint => {
    const modulus = prime ** (s + 1n);
    const x = power(c, prime - 1n, modulus) - 1n;
    return mod(2n * x - x * x, modulus) / prime;
  };
  const scale = perPrime(primes, (prime) => inverse(log(1n + n, prime), prime ** s));
  return (c) => join((prime, modulus) => (log(c, prime) * scale(prime)) % modulus);
}

/** s = 2, with the short randomness of Damgård, Jurik and Nielsen. */
export function damgardJurik(
  power: Power,
  primes: Primes,
): Record<"encrypt" | "decrypt", () => bigint> {
  const n = primes.p * primes.q;
  const [cube, m, decrypt] = [n ** 3n, randomBigint(100), decrypter(power, primes, 2n)];
  const h = power(n - (below(n) ** 2n % n), n * n, cube);
  const encrypt = (): bigint =>
    ((1n + m * n + ((m * (m - 1n)) / 2n) * n * n) * power(h, randomBigint(length(n) / 2), cube)) %
    cube;
  const c = encrypt();
  expectSame(decrypt(c), m);
  return { encrypt, decrypt: () => decrypt(c) };
}

/** 3 of 5 trustees. The peer is spared the hashes and the tests for units. */
export function threshold(
  power: Power,
  { p, q }: Primes,
): Record<"part" | "combine", () => unknown> {
  const [n, order, delta] = [p * q, ((p - 1n) * (q - 1n)) / 4n, 120n];
  const [square, m] = [n * n, randomBigint(100)];
  const raise = (base: bigint, exponent: bigint): bigint => power(base, exponent, square);
  const [d, first, second] = [order * inverse(order, n), below(n * order), below(n * order)];
  const secrets = [1n, 2n, 3n].map((i) => delta * ((d + first * i + second * i * i) % (n * order)));
  const [v, c] = [below(square) ** 2n % square, ((1n + m * n) * raise(below(n), n)) % square];
  const part = (secret: bigint): Record<"value" | "a" | "b" | "e" | "z", bigint> => {
    const [rho, e] = [randomBigint(length(square) + 391), randomBigint(256)];
    return {
      value: raise(c, 2n * secret),
      a: raise(c, 4n * rho),
      b: raise(v, rho),
      e,
      z: rho + e * secret,
    };
  };
  const parts = secrets.map((secret) => ({ ...part(secret), key: raise(v, secret) }));
  const scale = inverse(4n * delta * delta, n);
  const combine = (): bigint => {
    const [x = 0n, y = 0n, w = 0n] = parts.map(({ value, a, b, e, z, key }) => {
      const holds =
        raise(c, 4n * z) === (a * raise(value, 2n * e)) % square &&
        raise(v, z) === (b * raise(key, e)) % square;
      return holds ? value : 0n;
    });
    // Lagrange's coefficients for trustees 1, 2 and 3 are 3, -3 and 1.
    const product = (raise(x * inverse(y, square), 6n * delta) * raise(w, 2n * delta)) % square;
    return (((product - 1n) / n) * scale) % n;
  };
  expectSame(combine(), m);
  return { part: () => part(secrets[0] as bigint), combine };
}

/** The repaired LEPCoV, for positive weights. Random numbers stand in for the hashes, at no cost. */
export function verifiable(
  power: Power,
  primes: Primes,
  signing: Primes,
  weights: bigint[],
): Record<"encrypt" | "evaluate" | "verify", () => unknown> {
  const [n, ns] = [primes.p * primes.q, signing.p * signing.q];
  const [square, g0, g1] = [n * n, below(ns), below(ns)];
  const [decrypt, joinSquares, joinSigning] = [
    decrypter(power, primes, 1n),
    crt(primes, 2n),
    crt(signing, 1n),
  ];
  const root = perPrime(signing, (prime) => inverse(n, prime - 1n));
  const [mask, base] = [below(square), below(ns)];
  const encrypt = (): Record<"c" | "a" | "b" | "s" | "x", bigint> => {
    const [a, b, s] = [(7n + decrypt(mask)) % n, below(n), below(n)];
    const hiding = joinSquares((prime, modulus) =>
      power(power(b, n % (prime - 1n), prime), prime, modulus),
    );
    const x = joinSigning((prime) => {
      const signed =
        (power(g0, s % (prime - 1n), prime) * power(g1, a % (prime - 1n), prime) * base) % prime;
      const half = power(signed, root(prime), prime);
      return power(half, n % (prime - 1n), prime) === signed ? half : 0n;
    });
    const partial = inverse(mask, n);
    return { c: mod((1n + a * n) * hiding * partial * (2n - mask * partial), square), a, b, s, x };
  };
  // One row stands for all: each still takes its own powers.
  const row = encrypt();
  const product = (value: bigint, modulus: bigint): bigint =>
    weights.reduce((total, weight) => (total * power(value, weight, modulus)) % modulus, 1n);
  const evaluate = (): typeof row => {
    const [a = 0n, s = 0n] = [row.a, row.s].map((value) =>
      weights.reduce((sum, weight) => sum + weight * value, 0n),
    );
    const x = (product(row.x, ns) * inverse(power(g0, s / n, ns) * power(g1, a / n, ns), ns)) % ns;
    return { c: product(row.c, square), a: a % n, b: product(row.b, n), s: s % n, x };
  };
  const { c, a, b, s, x } = evaluate();
  const verify = (): boolean =>
    power(x, n, ns) === (power(g0, s, ns) * power(g1, a, ns) * product(base, ns)) % ns &&
    ((1n + a * n) * power(b, n, square)) % square === (c * product(mask, square)) % square;
  expectSame(verify(), true);
  return { encrypt, evaluate, verify };
}
