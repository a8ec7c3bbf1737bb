/** Proofs about Paillier ciphertexts on BigInt, from docs/formats.md. A proof is { pieces, equations }. */

import { transcript } from "./container.js";
import { inverse, mod, power, toBigint, toBytes } from "./numbers.js";
import { encrypt } from "./paillier.js";
import { fixed, readRecord, writeRecord } from "./record.js";

const typeOf = (key) => (key.kind === "trapdoor election" ? "ballot" : "proof");
const SPAN = 1n << 256n;

export function readProof(key, record, count) {
  const numbers = readRecord(typeOf(key), key.fingerprint, record).map(toBigint);
  const equations = [];
  for (let at = count; at < numbers.length; at += 3)
    equations.push({ a: numbers[at], e: numbers[at + 1], z: numbers[at + 2] });
  return { pieces: numbers.slice(0, count), equations };
}

export function writeProof(key, { pieces, equations }) {
  const triples = equations.flatMap(({ a, e, z }) => [
    fixed(a, key.cipher),
    fixed(e, e < SPAN ? SPAN - 1n : e),
    fixed(z, key.n),
  ]);
  return writeRecord(typeOf(key), key.fingerprint, [
    ...pieces.map((piece) => fixed(piece, key.cipher)),
    ...triples,
  ]);
}

export function challenge(key, lists, context, { pieces, equations }) {
  const counts = [pieces.length, lists.length].map((count) => toBytes(count, 4));
  const values = lists.map((list) =>
    Buffer.concat(list.map((m) => fixed(mod(m, key.plain), key.plain))),
  );
  const numbers = [...pieces, ...equations.map(({ a }) => a)].map((number) =>
    fixed(number, key.cipher),
  );
  return toBigint(
    transcript(
      "trapdoor paillier proof",
      key.fingerprint,
      ...counts,
      ...values,
      context,
      ...numbers,
    ),
  );
}

/** c / (1 + n)^m. */
export const without = (key, c, m) => (c * encrypt(key, -m, 1n)) % key.cipher;

export const lowerHalf = ({ n }, z) => (z > n / 2n ? n - z : z);

export function verifyProof(key, lists, context, proof) {
  const [{ cipher, plain, n }, rest] = [key, [...proof.equations]];
  const hash = challenge(key, lists, context, proof);
  const targets = [...proof.pieces, proof.pieces.reduce((x, y) => (x * y) % cipher)];
  return lists.every((list, index) => {
    const equations = rest.splice(0, list.length);
    const holds = ({ a, e, z }, j) => {
      const right = a * power(without(key, targets[index], list[j]), e, cipher);
      return (
        e < SPAN &&
        z > 0n &&
        z <= n / 2n &&
        power(z, 2n * plain, cipher) === (right * right) % cipher
      );
    };
    return equations.reduce((sum, { e }) => sum + e, 0n) % SPAN === hash && equations.every(holds);
  });
}

/**
 * The textbook prover for one list, which simulates every equation but number `truth`. `tamper` may change
 * the proof before it is hashed. `random(bits)` gives a fresh number.
 */
export function prove(key, list, context, { m, truth, random, tamper = () => {} }) {
  const [{ cipher, plain, n }, r, rho] = [key, random(400), random(400)];
  const c = encrypt(key, m, r);
  const equations = list.map((value, j) => {
    const [e, z] = j === truth ? [0n, rho] : [random(256), random(400)];
    return {
      a:
        (power(z, plain, cipher) * inverse(power(without(key, c, value), e, cipher), cipher)) %
        cipher,
      e,
      z,
    };
  });
  const proof = { pieces: [c], equations };
  tamper(proof);
  const e = mod(
    equations.reduce((left, each) => left - each.e, challenge(key, [list], context, proof)),
    SPAN,
  );
  Object.assign(equations[truth], { e, z: lowerHalf(key, (rho * power(r, e, n)) % n) });
  return { ...proof, r, rho };
}
