/** Paillier, Damgård-Jurik and their proofs on BigInt, from docs/formats.md and the textbook equations. */

import { readContainer, transcript } from "./container.js";
import { bitLength, inverse, mod, power, toBigint, toBytes } from "./numbers.js";
import { below, fixed, minimal, readRecord, writeRecord } from "./record.js";

export function readPublicKey(der) {
  const { kind, fields } = readContainer(der);
  const [n, s, g, h, , threshold, v, ...trustees] = fields.map(toBigint);
  const fingerprint = transcript(kind, ...fields);
  return {
    kind,
    fingerprint,
    n,
    s,
    g: g || n + 1n,
    h,
    plain: n ** s,
    cipher: n ** (s + 1n),
    threshold,
    v,
    trustees,
  };
}

export function readPrivateKey(der) {
  const [publicKey, ...secrets] = readContainer(der).fields;
  const [p, q, ...alphas] = secrets.map(toBigint);
  return { ...readPublicKey(publicKey), p, q, alphas };
}

export function encrypt({ g, plain, cipher }, m, r) {
  return (power(g, mod(m, plain), cipher) * power(r, plain, cipher)) % cipher;
}

/** The m in (1 + n)^m, one base-n digit at a time. */
function logarithm({ n, s, cipher }, value) {
  let m = 0n;
  for (let place = 1n; place <= s; place++) {
    const rest = (value * inverse(power(1n + n, m, cipher), cipher)) % n ** (place + 1n);
    m += ((rest - 1n) / n ** place) * n ** (place - 1n);
  }
  return m;
}

export function decrypt(key, c) {
  const [of, { g, p, q, plain }] = [
    (x) => logarithm(key, power(x, (p - 1n) * (q - 1n), key.cipher)),
    key,
  ];
  return (of(c) * inverse(of(g), plain)) % plain;
}

export const signed = ({ plain }, m) => (m > plain / 2n ? m - plain : m);

export function writeCiphertext(
  key,
  c,
  { decimals = 0, hexits = 0, bound = 1n << 128n, version } = {},
) {
  const scale = Buffer.concat([toBytes(decimals, 2), toBytes(hexits & 0xffff, 2)]);
  return writeRecord(
    "ciphertext",
    key.fingerprint,
    [scale, minimal(bound), fixed(c, key.cipher)],
    version,
  );
}

export function readCiphertext(key, record) {
  const [scale, bound, c] = readRecord("ciphertext", key.fingerprint, record);
  return {
    decimals: scale.readUInt16BE(0),
    hexits: scale.readInt16BE(2),
    bound: toBigint(bound),
    c: toBigint(c),
  };
}

export function decryptVector(key, record) {
  const [, , limit, length, ...numbers] = readRecord("vector", key.fingerprint, record).map(
    toBigint,
  );
  const width = bitLength(limit) + 1;
  const slots = Math.max(1, Math.floor(bitLength(key.plain / 3n - 1n) / width));
  const digits = numbers.flatMap((c) => {
    let rest = signed(key, decrypt(key, c));
    return Array.from({ length: slots }, () => {
      const digit = BigInt.asIntN(width, rest);
      rest = (rest - digit) / 2n ** BigInt(width);
      return digit;
    });
  });
  return digits.slice(0, Number(length));
}

export function verifySignature(key, message, label, signature) {
  const [first, second] = readRecord("signature", key.fingerprint, signature).map(toBigint);
  const hash = below(
    transcript("trapdoor paillier signature", key.fingerprint, label, message),
    key.cipher,
  );
  return first < key.n && second < key.n && encrypt(key, first, second) === hash;
}

export function readPart(key, part) {
  const [i, value, a, b, z] = readRecord("part", key.fingerprint, part).map(toBigint);
  return { i, value, a, b, z };
}

export function partChallenge(key, c, context, { i, value, a, b }) {
  const own = key.trustees[Number(i) - 1];
  const numbers = [own, c, value, a, b].map((number) => fixed(number, key.cipher));
  return toBigint(
    transcript("trapdoor paillier part", key.fingerprint, context, [Number(i)], ...numbers),
  );
}

export function verifyPart(key, c, context, part) {
  const [{ i, value, a, b, z }, { cipher, v }] = [readPart(key, part), key];
  const own = key.trustees[Number(i) - 1];
  const e = partChallenge(key, c, context, { i, value, a, b });
  return (
    power(c, 4n * z, cipher) === (a * power(value, 2n * e, cipher)) % cipher &&
    power(v, z, cipher) === (b * power(own, e, cipher)) % cipher
  );
}

export function combine(key, records) {
  const [parts, { cipher, plain }] = [records.map((part) => readPart(key, part)), key];
  const delta = key.trustees.reduce((product, _, index) => product * BigInt(index + 1), 1n);
  let product = 1n;
  for (const { i, value } of parts) {
    const others = parts.map((part) => part.i).filter((j) => j !== i);
    const lambda = others.reduce((x, j) => x * j, delta) / others.reduce((x, j) => x * (j - i), 1n);
    product =
      (product *
        power(
          lambda < 0n ? inverse(value, cipher) : value,
          2n * (lambda < 0n ? -lambda : lambda),
          cipher,
        )) %
      cipher;
  }
  return (logarithm(key, product) * inverse(4n * delta * delta, plain)) % plain;
}
