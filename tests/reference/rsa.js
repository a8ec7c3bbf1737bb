/** RSA's own key format and paddings, from docs/formats.md, in plain BigInt. */

import { createHash, createHmac, randomBytes } from "node:crypto";
import { readContainer, transcript } from "./container.js";
import * as envelope from "./envelope.js";
import { bitLength, inverse, mod, power, toBigint, toBytes } from "./numbers.js";

const ODD_PRIMES = [3n, 5n, 7n, 11n, 13n, 17n, 19n, 23n, 29n, 31n, 37n, 41n];
const join = (...pieces) => Buffer.concat(pieces.map((piece) => Buffer.from(piece)));
const sha256 = (bytes) => createHash("sha256").update(bytes).digest();
const hmac = (key, bytes) => createHmac("sha256", key).update(bytes).digest();
export const minimal = (value) => toBytes(value, Math.ceil(bitLength(value) / 8));

function withPublic(n, e, secrets) {
  const fingerprint = transcript("trapdoor rsa public key", minimal(n), minimal(e), "");
  return { n, e, k: minimal(n).length, fingerprint, ...secrets };
}

/** One key for each public exponent, from our container. */
export function readKeys(der) {
  const { kind, fields } = readContainer(der);
  if (kind !== "trapdoor rsa private key") throw new Error("bad kind");
  const [n, e, , , d, ...primes] = fields.map(toBigint);
  const [j, b] = fields[3];
  const exponents = b > 1 ? ODD_PRIMES.slice(0, b) : [e];
  return exponents.map((each) => withPublic(n, each, { d, primes, j: BigInt(j) }));
}

export function fromJwk(jwk) {
  const number = (text) => toBigint(Buffer.from(text, "base64url"));
  const primes = [jwk.p, jwk.q, ...(jwk.oth ?? []).map(({ r }) => r)].map(number);
  return withPublic(number(jwk.n), number(jwk.e), { d: number(jwk.d), primes, j: 1n });
}

export const raise = ({ n, e, k }, block) => toBytes(power(toBigint(block), e, n), k);

/** Every e-th root, with none of the variants' short cuts. */
export function roots({ n, e, k, primes, j }, ciphertext) {
  const c = toBigint(ciphertext);
  let sums = [0n];
  for (const [index, p] of primes.entries()) {
    const modulus = index === 0 ? p ** j : p;
    const root = power(c, e === 2n ? (p + 1n) / 4n : inverse(e, modulus - modulus / p), modulus);
    const term = root * (n / modulus) * inverse(n / modulus, modulus);
    sums = sums.flatMap((sum) => (e === 2n ? [sum + term, sum - term] : [sum + term]));
  }
  const candidates = sums.map((sum) => mod(sum, n));
  return candidates.filter((root) => power(root, e, n) === c).map((root) => toBytes(root, k));
}

export function mgf1Xor(seed, data) {
  const count = Math.ceil(data.length / 32);
  const blocks = Array.from({ length: count }, (_, index) => sha256(join(seed, toBytes(index, 4))));
  const stream = Buffer.concat(blocks);
  return Buffer.from(data).map((byte, index) => byte ^ stream[index]);
}

function oracles(key, padding) {
  const hash = (...fields) => transcript(`trapdoor ${padding} 1`, key.fingerprint, ...fields);
  return { hash, mask: (name, seed, data) => mgf1Xor(hash(name, seed), data) };
}

export const fieldLength = ({ k }, padding) =>
  padding === "oaep+" ? k - 65 : Math.floor((k - 1) / 2) - 32;

/** An OAEP+ or SAEP+ block round a field M, which need not be well formed. */
export function plusBlock(key, padding, field, label) {
  const { hash, mask } = oracles(key, padding);
  const r = randomBytes(key.k - 33 - field.length);
  const check = hash("check", label, r, field);
  if (padding === "saep+") return join([0], mask("mask", r, join(field, check)), r);
  const s = join(mask("mask", r, field), check);
  return join([0], s, mask("seed", s, r));
}

function openPlus(key, padding, block, label) {
  const { hash, mask } = oracles(key, padding);
  const length = fieldLength(key, padding);
  const [s, t] = [block.subarray(1, length + 33), block.subarray(length + 33)];
  const r = padding === "oaep+" ? mask("seed", s, t) : t;
  const field = mask("mask", r, s).subarray(0, length);
  const check = (padding === "oaep+" ? s : mask("mask", r, s)).subarray(length);
  const end = field.findLastIndex((byte) => byte !== 0);
  const valid = block[0] === 0 && field[end] === 1 && hash("check", label, r, field).equals(check);
  return valid ? [field.subarray(0, end)] : [];
}

export function encrypt(key, padding, message, label = "") {
  if (padding.endsWith("+")) {
    const field = Buffer.concat([Buffer.from(message), Buffer.of(1)], fieldLength(key, padding));
    return raise(key, plusBlock(key, padding, field, label));
  }
  const r = toBytes(toBigint(randomBytes(key.k + 16)) % key.n, key.k);
  const c1 = raise(key, r);
  if (padding === "kem") {
    const head = envelope.header(3, c1);
    return join(head, envelope.seal(envelope.sessionKey(r, key.fingerprint, head, label), message));
  }
  const { hash, mask } = oracles(key, padding);
  const c2 = mask("mask", r, Buffer.from(message));
  return join([1], c1, c2, hash("check", label, r, message, c1, c2));
}

export function decrypt(key, padding, ciphertext, label = "") {
  if (padding === "kem") {
    const { head, encapsulation, body } = envelope.parse(ciphertext, 3);
    const [r] = roots(key, encapsulation);
    return envelope.open(envelope.sessionKey(r, key.fingerprint, head, label), body);
  }
  if (padding === "react") {
    const { hash, mask } = oracles(key, padding);
    const [c1, c2] = [ciphertext.subarray(1, key.k + 1), ciphertext.subarray(key.k + 1, -32)];
    const [r] = roots(key, c1);
    const message = mask("mask", r, c2);
    const check = hash("check", label, r, message, c1, c2);
    if (!join([1], c1, c2, check).equals(ciphertext)) throw new Error("bad ciphertext");
    return message;
  }
  const found = roots(key, ciphertext).flatMap((block) => openPlus(key, padding, block, label));
  if (found.length !== 1) throw new Error("bad ciphertext");
  return found[0];
}

/** What PKCS#1 v1.5 decryption gives for bad padding. */
export function rejection({ d, k }, ciphertext) {
  const key = hmac(sha256(toBytes(d, k)), ciphertext);
  const prf = (name, length) => {
    const block = (_, index) => hmac(key, join(toBytes(index, 2), name, toBytes(8 * length, 2)));
    return Buffer.concat(Array.from({ length: Math.ceil(length / 32) }, block), length);
  };
  const numbers = prf("length", 256);
  const length = Array.from({ length: 128 }, (_, index) => numbers.readUInt16BE(2 * index))
    .map((number) => number % 2 ** bitLength(k - 10))
    .findLast((number) => number <= k - 11);
  return prf("message", k).subarray(k - length);
}
