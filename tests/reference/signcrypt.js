/** SEG signcryption, from docs/formats.md. Its senders check nothing, so tests can make bad boxes. */

import { kmac256xof } from "@noble/hashes/sha3-addons.js";
import { readContainer } from "./container.js";
import { combine, groups, kummer } from "./groups.js";
import { mod, toBigint, toBytes } from "./numbers.js";

export const SUITES = {
  ristretto255: { ...groups.ristretto255, name: "ristretto255", number: 1 },
  e521: { ...groups.e521, name: "e521", number: 2 },
  "e521-kummer": { ...kummer, name: "e521-kummer", number: 3 },
};
export const [PLAIN, DETACHED] = [1, 2];
export const [SINGLE, BROADCAST, JOINT] = [1, 2, 3];

const join = (...pieces) => Buffer.concat(pieces.map((piece) => Buffer.from(piece)));
const xor = (data, mask) => Buffer.from(data).map((byte, index) => byte ^ mask[index]);
const prefix = (suite, letters, type) => join(letters, [1, suite.number, type]);
const timesG = (suite, scalar) => suite.encode(suite.times(suite.generator, scalar));

function demand(condition, what) {
  if (!condition) throw new Error(`The reference refuses ${what}.`);
}

function hash(suite, length, purpose, key, ...fields) {
  const framed = fields.flatMap((field) => [toBytes(Buffer.from(field).length, 8), field]);
  const personalization = Buffer.from(`trapdoor ${suite.name} ${purpose}`);
  const stream = kmac256xof.create(Buffer.from(key), { personalization });
  return Buffer.from(stream.update(join(...framed)).xof(length));
}

const hashToScalar = (suite, purpose, ...fields) =>
  toBigint(hash(suite, suite.bytes + 16, purpose, [], ...fields)) % suite.q;

/** `point` is an encoding. A public key has no secret. */
export function readKey(der) {
  const [name, point, secret] = readContainer(der).fields;
  return { suite: SUITES[name], point, secret: secret && toBigint(secret) };
}

export const makeKey = (suite, secret) => ({ suite, secret, point: timesG(suite, secret) });

export function challenge(suite, type, R, V, message, label) {
  return hashToScalar(suite, type === PLAIN ? "sign" : "signcrypt", R, V, label, message);
}

/** R and z, encoded. */
export function respond({ suite, point, secret }, type, r, message, label, R = timesG(suite, r)) {
  const z = mod(r + secret * challenge(suite, type, R, point, message, label), suite.q);
  return { R, z: toBytes(suite.number === 3 && z % 2n === 1n ? suite.q - z : z, suite.bytes) };
}

export const encodeSignature = (suite, type, { R, z }) => join(prefix(suite, "TDSG", type), R, z);

export function sign(key, r, message, label = "") {
  return encodeSignature(key.suite, PLAIN, respond(key, PLAIN, r, message, label));
}

export function verify({ suite, point }, message, signature, label = "") {
  const type = signature[6];
  const [R, z] = [signature.subarray(7, -suite.bytes), toBigint(signature.subarray(-suite.bytes))];
  const h = challenge(suite, type, R, point, message, label);
  const isR = (sign) =>
    suite.encode(combine(suite, [suite.generator, z], [suite.decode(point), sign * h])).equals(R);
  if (!prefix(suite, "TDSG", type).equals(signature.subarray(0, 7)) || z >= suite.q) return false;
  return suite.number === 3 ? z % 2n === 0n && (isR(1n) || isR(-1n)) : isR(-1n);
}

function slot(suite, head, recipient, shared, z) {
  const mask = hash(suite, 16 + suite.bytes, "slot", suite.encode(shared), head, recipient);
  return xor(join(Buffer.alloc(16), z), mask);
}

const maskBody = (suite, head, z, data) => xor(data, hash(suite, data.length, "body", z, head));

/** Ends a broadcast with its tag. Any recipient can do so. */
export const tagged = (suite, z, front) => join(front, hash(suite, 32, "tag", z, front));

/** A box round any signature. `recipients` are encoded points: one, unless it is a broadcast. */
export function assemble({ suite, point }, type, r, { R, z }, recipients, message) {
  const head = join(prefix(suite, "TDSC", type), R);
  const body = maskBody(suite, head, z, join(message, point));
  const slots = recipients.map((W) =>
    slot(suite, head, W, suite.times(suite.decode(W), suite.cofactor * r), z),
  );
  if (type !== BROADCAST) return join(head, slots[0].subarray(16), body);
  slots.sort(Buffer.compare);
  return tagged(suite, z, join(head, toBytes(slots.length, 4), ...slots, body));
}

export function signcrypt(sender, type, r, recipients, message, label = "") {
  const signature = respond(sender, DETACHED, r, message, label);
  return assemble(sender, type, r, signature, recipients, message);
}

function release(suite, head, z, body, label) {
  const plain = maskBody(suite, head, z, body);
  const [message, sender] = [plain.subarray(0, -suite.bytes), plain.subarray(-suite.bytes)];
  const signature = encodeSignature(suite, DETACHED, { R: head.subarray(7), z });
  demand(verify({ suite, point: sender }, message, signature, label), "the signature");
  return { message, sender, signature };
}

/** The head, and what follows it. */
function split(suite, box, types) {
  const bytes = Buffer.from(box);
  const isType = (type) => prefix(suite, "TDSC", type).equals(bytes.subarray(0, 7));
  demand(types.some(isType), "the prefix");
  return [bytes.subarray(0, 7 + suite.bytes), bytes.subarray(7 + suite.bytes)];
}

export function open({ suite, point, secret }, box, label = "") {
  const [head, rest] = split(suite, box, [SINGLE, BROADCAST]);
  const shared = suite.times(suite.decode(head.subarray(7)), suite.cofactor * secret);
  const own = slot(suite, head, point, shared, Buffer.alloc(suite.bytes));
  const unmask = (masked) => xor(masked, own.subarray(16));
  if (head[6] === SINGLE) {
    const z = unmask(rest.subarray(0, suite.bytes));
    return release(suite, head, z, rest.subarray(suite.bytes), label);
  }
  const end = 4 + rest.readUInt32BE() * own.length;
  const slots = [];
  for (let at = 4; at < end; at += own.length) slots.push(rest.subarray(at, at + own.length));
  const compareHints = (a, b) => a.compare(b, 0, 16, 0, 16);
  demand(
    slots.slice(1).every((each, index) => compareHints(slots[index], each) < 0),
    "the order",
  );
  const z = unmask(slots.find((each) => compareHints(each, own) === 0).subarray(16));
  demand(tagged(suite, z, box.subarray(0, -32)).equals(box), "the tag");
  return release(suite, head, z, rest.subarray(end, -32), label);
}

function prove(suite, purpose, statement, bases, x, t) {
  const commitments = join(...bases.map((base) => suite.encode(suite.times(base, t))));
  const e = hashToScalar(suite, purpose, statement, commitments);
  return join(toBytes(e, suite.bytes), toBytes(mod(t + e * x, suite.q), suite.bytes));
}

function demandProof(suite, purpose, statement, pairs, proof) {
  const [e, y] = [proof.subarray(0, suite.bytes), proof.subarray(suite.bytes)].map(toBigint);
  const found = pairs.map(([base, image]) => suite.encode(combine(suite, [base, y], [image, -e])));
  demand(y < suite.q && e === hashToScalar(suite, purpose, statement, join(...found)), purpose);
}

/** The operations on joint boxes for these members' encoded points, under one label. */
export function jointly(suite, members, label = "") {
  const { generator: G, cofactor, bytes: k } = suite;
  const L = hash(suite, 32, "members", [], ...members.toSorted(Buffer.compare));
  const weight = (W) => hashToScalar(suite, "weight", L, W);
  const point = suite.encode(combine(suite, ...members.map((W) => [suite.decode(W), weight(W)])));
  const statementOf = (front) => hash(suite, 32, "joint box", [], L, label, front);

  function read(box) {
    const [head, rest] = split(suite, box, [JOINT]);
    const [S, proof] = [statementOf(box.subarray(0, -2 * k)), rest.subarray(-2 * k)];
    const R = suite.decode(head.subarray(7));
    demandProof(suite, "sender proof", S, [[G, R]], proof);
    return { head, rest, R, context: join(S, proof) };
  }

  /** Ends a box with a proof of knowledge of r. */
  const proven = (front, r, t) =>
    join(front, prove(suite, "sender proof", statementOf(front), [G], r, t));

  /** Opens a box with the key of its slot. */
  function openWith(box, shared) {
    const { head, rest } = read(box);
    const z = slot(suite, head, point, shared, rest.subarray(0, k)).subarray(16);
    return release(suite, head, z, rest.subarray(k, -2 * k), label);
  }

  return {
    proven,
    openWith,
    signcrypt: (sender, r, t, message) =>
      proven(signcrypt(sender, JOINT, r, [point], message, label), r, t),
    /** `lie` is added to the secret in D, and not in the proof. */
    share({ point: W, secret }, t, box, lie = 0n) {
      const { R, context } = read(box);
      const D = suite.encode(suite.times(R, cofactor * secret + lie));
      const proof = prove(suite, "share proof", join(context, W, D), [G, R], cofactor * secret, t);
      return join(prefix(suite, "TDSH", 0), W, D, proof);
    },
    open(box, shares) {
      const { R, context } = read(box);
      const terms = members.map((W) => {
        const start = join(prefix(suite, "TDSH", 0), W);
        const share = shares.find((each) => start.equals(each.subarray(0, start.length)));
        const D = suite.decode(share.subarray(7 + k, 7 + 2 * k));
        const pairs = [
          [G, suite.times(suite.decode(W), cofactor)],
          [R, D],
        ];
        const statement = join(context, share.subarray(7, -2 * k));
        demandProof(suite, "share proof", statement, pairs, share.subarray(-2 * k));
        return [D, weight(W)];
      });
      return openWith(box, combine(suite, ...terms));
    },
  };
}
