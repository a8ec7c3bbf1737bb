/** Every family's long calls. Each passes its options on, and fails unless its result is right. */

import assert from "node:assert/strict";
import {
  cramerShoup,
  election,
  elgamal,
  paillier,
  rsa,
  signcrypt,
  verifiable,
} from "trapdoor-wasm";
import { powers } from "trapdoor-wasm/math";
import { file, label, MESSAGE, text, WEAK } from "../../fixtures/catalogue/common.js";
import { pipe, seededBytes } from "../../support/helpers.js";

const pem = (stem) => file(`${stem}.private.pem`);

/** For each type of private key: a fresh import of its fixture, and one short use of that. */
export const KEYS = {
  elgamal: {
    load: () => elgamal.importPrivateKey(pem("elgamal-2"), WEAK),
    use: (key) => decrypts(key, "elgamal-2.envelope.bin"),
  },
  cramerShoup: {
    load: () => cramerShoup.importPrivateKey(pem("cramer-shoup-ristretto255")),
    use: (key) => decrypts(key, "cramer-shoup-ristretto255.envelope.bin"),
  },
  rsa: {
    load: () => rsa.importPrivateKey(pem("rsa-standard"), WEAK),
    use: (key) => decrypts(key, "rsa-standard.ciphertext.bin"),
  },
  signcrypt: {
    load: () => signcrypt.importPrivateKey(pem("signcrypt-ristretto255")),
    use: (key) => opens(key, file("signcrypt-ristretto255.box.bin")),
  },
  paillier: {
    load: () => paillier.importPrivateKey(pem("paillier"), WEAK),
    use: async (key) =>
      assert.equal(await key.decryptDecimal(file("paillier.ciphertext.bin")), "-19.99"),
  },
  share: {
    load: () => paillier.importShare(pem("paillier-threshold"), WEAK),
    use: (key) => combines(key),
  },
  verifiable: {
    load: () => verifiable.importPrivateKey(pem("verifiable"), WEAK),
    async use(key) {
      const query = { dataset: text(file("verifiable.dataset.txt")), weights: [2, -3] };
      assert.equal(await key.decryptDecimal(file("verifiable.result.bin"), query), "41.48");
    },
  },
};

async function decrypts(key, name) {
  assert.equal(text(await key.decrypt(file(name), { label })), MESSAGE);
}

async function opens(key, box) {
  assert.equal(text((await key.open(box, { from: key.publicKey, label })).message), MESSAGE);
}

async function combines(share, options) {
  const sealed = file("paillier-threshold.ciphertext.bin");
  const parts = [await share.decrypt(sealed), file("paillier-threshold.part-3.bin")];
  assert.equal(await share.publicKey.combineDecimal(sealed, parts, options), "-19.99");
}

export const keys = {};
for (const [name, { load }] of Object.entries(KEYS)) keys[name] = await load();

function values(results) {
  for (const { status, reason } of results) if (status === "rejected") throw reason;
  return results.map(({ value }) => value);
}

const WORDS = ["a", "b", "c", "d", "e"];
const NUMBERS = [1n, -2n, 3n, 4n];
/** Two slabs, so that workers share it and its buffers are transferred. */
const LONG = seededBytes(2 ** 20 + 1);

const batch = (key) => async (options) => {
  const sealed = await key.publicKey.encryptMany(WORDS, options);
  assert.deepEqual(values(await key.decryptMany(sealed, options)).map(text), WORDS);
};

const generation = (family) => async (options) => {
  const { privateKey } = await family.generateKeyPair({ bits: 512, ...WEAK, ...options });
  await family.importPrivateKey(await privateKey.export(), WEAK);
};

export const OPERATIONS = {
  "elgamal generation": generation(elgamal),
  "elgamal batch": batch(keys.elgamal),
  async "elgamal long message"(options) {
    const sealed = await keys.elgamal.publicKey.encrypt(LONG, options);
    assert.equal(Buffer.compare(await keys.elgamal.decrypt(sealed, options), LONG), 0);
  },
  "cramer-shoup batch": batch(keys.cramerShoup),
  async "cramer-shoup stream"(options) {
    const sealed = await pipe([LONG], keys.cramerShoup.publicKey.encryptStream(options));
    const opened = await pipe([sealed], keys.cramerShoup.decryptStream(options));
    assert.equal(Buffer.compare(opened, LONG), 0);
  },
  "rsa generation": generation(rsa),
  "rsa batch": batch(keys.rsa),
  "rsa hybrid batch": (options) => batch(keys.rsa)({ padding: "kem", ...options }),
  async "signcrypt broadcast"(options) {
    const key = keys.signcrypt;
    const recipients = new Array(17).fill(key.publicKey);
    await opens(key, await key.signcrypt(MESSAGE, recipients, { label, ...options }));
  },
  "paillier generation": generation(paillier),
  async "paillier sums"(options) {
    const { publicKey } = keys.paillier;
    const sealed = await publicKey.encryptMany(NUMBERS, options);
    const sum = await publicKey.sum([...sealed, await sealed[0].export()], options);
    const dot = await publicKey.dot(sealed, NUMBERS, options);
    const opened = await keys.paillier.decryptMany([await sum.export(), dot], options);
    assert.deepEqual(values(opened), [7n, 30n]);
  },
  async "paillier vectors"(options) {
    const { publicKey } = keys.paillier;
    const vector = await publicKey.encryptVector(NUMBERS, { bound: 9, ...options });
    const sum = await publicKey.sumVectors([vector, await vector.export()], options);
    assert.deepEqual(await keys.paillier.decryptVector(sum, options), [2n, -4n, 6n, 8n]);
  },
  async "paillier proofs"(options) {
    const [{ publicKey }, rule] = [keys.paillier, { oneOf: [0, 1] }];
    const proven = await publicKey.encryptWithProof(1, { ...rule, context: "ann" });
    const ciphertext = await proven.ciphertext.export();
    const items = ["ann", "bo"].map((context) => ({ ...proven, ciphertext, context }));
    assert.deepEqual(await publicKey.verifyProofs(items, { ...rule, ...options }), [true, false]);
  },
  "paillier threshold": (options) => combines(keys.share, options),
  async "election creation"(options) {
    const rules = { title: "Lunch", candidates: WORDS, trustees: 2, threshold: 2, bits: 512 };
    const { shares } = await election.create({ ...rules, ...WEAK, ...options });
    await election.importShare(await shares[1].export(), WEAK);
  },
  async "election count"(options) {
    const share = await election.importShare(pem("election"), WEAK);
    const entries = [{ voter: label, ballot: file("election.ballot.bin") }];
    const tally = await share.publicKey.tally(entries, options);
    const part = await share.decryptTally(entries, { closingHash: tally.closingHash, ...options });
    const { counts, badParts } = await share.publicKey.reveal(tally, [part], options);
    assert.deepEqual([counts.map(({ votes }) => votes), badParts], [[0, 1, 0], []]);
  },
  async "election transcript"(options) {
    const result = await election.verify(file("election.transcript.json"), { ...WEAK, ...options });
    assert.equal(result.accepted, 2);
  },
  "verifiable generation": generation(verifiable),
  async "verifiable sum"(options) {
    const key = keys.verifiable;
    const { id, rows } = await key.encryptDataset(NUMBERS, options);
    const result = await key.publicKey.evaluate(rows, NUMBERS, options);
    const query = { dataset: id, weights: NUMBERS, ...options };
    assert.equal(await key.publicKey.verify(result, query), true);
    assert.equal(await key.decrypt(result, query), 30n);
  },
  async powers(options) {
    const list = [1n, 2n, 3n].map((exponent) => ({ base: 5n, exponent, modulus: 101n }));
    assert.deepEqual(await powers(list, options), [5n, 25n, 24n]);
  },
};
