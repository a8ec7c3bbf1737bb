/** ElGamal on plain BigInt, from docs/formats.md. */

import { readContainer, transcript } from "./container.js";
import * as envelope from "./envelope.js";
import { bitLength, inverse, mod, power, toBigint, toBytes } from "./numbers.js";

export function readKey(der) {
  const { fields } = readContainer(der);
  const [n, g, u, t, p, q, ...digits] = fields.map(toBigint);
  const fingerprint = transcript("trapdoor elgamal public key", ...fields.slice(0, 4));
  const b = BigInt(Math.ceil(bitLength(n) / 2 / Number(t)));
  return { n, g, u, t: Number(t), b, p, q, digits, k: fields[0].length, fingerprint };
}

/** The v_i and w of an honest sender. */
export function encapsulate({ n, g, u, t, b }, y) {
  const v = [power(g, y, n)];
  while (v.length < t) v.push(power(v.at(-1), 1n << b, n));
  return { v, w: power(u, 2n * y, n) };
}

/** The w that the key's owner finds, for any v_i. */
export function sharedSecret({ p, q, digits }, v) {
  const [wp, wq] = [p, q].map((prime, side) =>
    v.reduce((w, each, i) => (w * power(each ** 2n, digits[2 * i + side], prime)) % prime, 1n),
  );
  return wq + q * mod((wp - wq) * inverse(q, p), p);
}

export function session(key, { v, w }, label = "") {
  const head = envelope.header(1, Buffer.concat(v.map((each) => toBytes(each, key.k))));
  return { head, secret: envelope.sessionKey(toBytes(w, key.k), key.fingerprint, head, label) };
}

export function encrypt(key, encapsulation, message, label) {
  const { head, secret } = session(key, encapsulation, label);
  return Buffer.concat([head, envelope.seal(secret, message)]);
}

export function parts(key, ciphertext) {
  const { encapsulation } = envelope.parse(ciphertext, 1);
  return Array.from({ length: key.t }, (_, i) =>
    toBigint(encapsulation.subarray(i * key.k, (i + 1) * key.k)),
  );
}

export function decrypt(key, ciphertext, label) {
  const v = parts(key, ciphertext);
  const { secret } = session(key, { v, w: sharedSecret(key, v) }, label);
  return envelope.open(secret, envelope.parse(ciphertext, 1).body);
}
