/** For each row of docs/limits.md, calls that are just past it. Long buffers are never written to. */

import {
  configure,
  cramerShoup,
  election,
  elgamal,
  paillier,
  rsa,
  signcrypt,
  verifiable,
} from "trapdoor-wasm";
import { generatePrime, powers } from "trapdoor-wasm/math";
import { derOf, file, text, WEAK } from "../../fixtures/catalogue/common.js";
import { element, readContainer, transcript, writeContainer } from "../../reference/container.js";
import { toBytes } from "../../reference/numbers.js";
import { keys } from "./operations.js";

const [KiB, MiB, GiB] = [2 ** 10, 2 ** 20, 2 ** 30];
const past = (length) => new Uint8Array(length + 1);
const pastCount = (count, item) => new Array(count + 1).fill(item);
const numbers = keys.paillier.publicKey;
const vote = await election.importElection(file("election.public.pem"), WEAK);
const signing = await paillier.importSigningPrivateKey(file("paillier-signing.private.pem"), WEAK);
const member = await signcrypt.importJointPublicKey(file("signcrypt-e521-member-1.public.pem"));
const ffdhe = await cramerShoup.importPublicKey(file("cramer-shoup-ffdhe2048.public.pem"));
const deal = (options) =>
  election.create({ title: "a", candidates: ["a", "b"], trustees: 2, threshold: 2, ...options });
const power = (changes) => powers([{ base: 2n, exponent: 2n, modulus: 3n, ...changes }]);

/** A public fixture with other fields, and a checksum to match. */
function altered(stem, change) {
  const { kind, fields } = readContainer(derOf(file(`${stem}.public.pem`)));
  return writeContainer(kind, change(fields));
}

const LONG_MODULUS = toBytes(2n ** 16_384n + 1n, 2049);
const withLongModulus = (stem) => altered(stem, (fields) => fields.with(0, LONG_MODULUS));

/** Encrypted PKCS#8 whose key derivation has this identifier and these costs. */
function encryptedKey(kdf, costs) {
  const sequence = (...items) => element(0x30, ...items);
  const named = (oid, parameters) => sequence(element(6, Buffer.from(oid, "hex")), parameters);
  const block = element(4, new Uint8Array(16));
  const integers = costs.map((cost) => element(2, Buffer.from(cost, "hex")));
  const scheme = sequence(
    named(kdf, sequence(block, ...integers)),
    named("60864801650304012a", block),
  );
  return rsa.importPrivateKey(sequence(named("2a864886f70d01050d", scheme), block), {
    passphrase: "a",
  });
}

/** As many one-byte fields as this many bytes hold. */
function tinyFields(length) {
  const fields = Buffer.alloc(length, Uint8Array.of(0, 1, 1));
  const body = Buffer.concat([file("paillier.vector.bin").subarray(0, 38), fields]);
  return Buffer.concat([body, transcript("trapdoor record", body).subarray(0, 8)]);
}

export const PAST_LIMITS = {
  "A modulus": [
    ...[elgamal, paillier, rsa, verifiable].flatMap((family) =>
      [16_386, 510].map((bits) => () => family.generateKeyPair({ bits, ...WEAK })),
    ),
    () => deal({ bits: 16_386 }),
    () => paillier.generateKeyPair({ variant: "subgroup", bits: 1022, ...WEAK }),
    () => elgamal.importPublicKey(withLongModulus("elgamal-2")),
    () => paillier.importPublicKey(withLongModulus("paillier")),
    () => election.importElection(withLongModulus("election")),
    () => verifiable.importPublicKey(withLongModulus("verifiable")),
    () => rsa.importPublicKey({ kty: "RSA", n: LONG_MODULUS.toString("base64url"), e: "AQAB" }),
  ],
  "A key's text or bytes": [cramerShoup, elgamal, paillier, rsa, signcrypt, verifiable].map(
    (family) => () => family.importPrivateKey(past(MiB)),
  ),
  "Items of a batch or a list": [
    () => numbers.encryptMany(pastCount(1e6, 0)),
    () => keys.elgamal.decryptMany(pastCount(1e6, "")),
    () => keys.rsa.decryptMany(pastCount(1e6, "")),
    () => numbers.encryptMany({ [Symbol.iterator]: () => ({ next: () => ({ value: 0 }) }) }),
  ],
  "A label or a context": [
    () => keys.elgamal.publicKey.encrypt("", { label: past(64 * KiB) }),
    () => signing.sign("", { label: past(64 * KiB) }),
    () => numbers.encryptWithProof(0, { oneOf: [0], context: past(64 * KiB) }),
  ],
  "A hybrid message": [
    () => keys.cramerShoup.publicKey.encrypt(past(GiB)),
    () => keys.cramerShoup.decrypt(past(104 + GiB + 16 * 16_384)),
    () => keys.rsa.publicKey.encrypt(past(GiB), { padding: "kem" }),
    async () => {
      throw (await keys.rsa.decryptMany([past(136 + GiB + 16 * 16_384)], { padding: "kem" }))[0]
        .reason;
    },
  ],
  Workers: [() => configure({ workers: 65 })],
  "ElGamal parts": [
    () => elgamal.generateKeyPair({ bits: 8192, parts: 17 }),
    () =>
      elgamal.importPublicKey(
        altered("elgamal-2", (fields) => fields.with(3, [3])),
        WEAK,
      ),
  ],
  "Bytes as a Cramer-Shoup element": [() => ffdhe.bytesToElement(past(255))],
  "RSA prime factors": [() => rsa.generateKeyPair({ bits: 8192, primes: 6, ...WEAK })],
  "Public keys of an RSA batch": [() => rsa.generateKeyPair({ variant: "batch", batchSize: 13 })],
  "An OAEP message": [() => keys.rsa.publicKey.encrypt(past(128 - 66))],
  "A REACT message": [() => keys.rsa.publicKey.encrypt(past(16 * MiB), { padding: "react" })],
  "Data under an RSA signature": [() => keys.rsa.sign(past(GiB))],
  "A passphrase": [() => keys.rsa.export("pem", { passphrase: past(64 * KiB) })],
  "A member of a JSON Web Key": [
    () => rsa.importPublicKey({ kty: "RSA", n: "A".repeat(16 * KiB + 1), e: "AQAB" }),
  ],
  "PBKDF2 iterations of a key file": [() => encryptedKey("2a864886f70d01050c", ["00989681"])],
  "scrypt memory of a key file": [
    () => encryptedKey("2b06010401da47040b", ["040000", "09", "01"]),
    () => encryptedKey("2b06010401da47040b", ["040000", "08", "05"]),
  ],
  "A signcrypted or signed message": [
    () => keys.signcrypt.signcrypt(past(256 * MiB), keys.signcrypt.publicKey),
    () => keys.signcrypt.open(past(256 * MiB + 1e7), { from: "anyone" }),
    () => signing.sign(past(256 * MiB)),
  ],
  "Recipients of a broadcast": [
    () => keys.signcrypt.signcrypt("", pastCount(100_000, keys.signcrypt.publicKey)),
  ],
  "Members of a joint box": [() => keys.signcrypt.signcryptJointly("", pastCount(1000, member))],
  "Damgård-Jurik's s": [
    () => paillier.generateKeyPair({ bits: 512, s: 16, ...WEAK }),
    () => paillier.generateKeyPair({ bits: 2050, s: 15 }),
    () =>
      paillier.importPublicKey(
        altered("paillier", (fields) => fields.with(1, [16])),
        WEAK,
      ),
  ],
  Decimals: [
    () => numbers.encrypt(0, { decimals: 301 }),
    () => {
      const dataset = text(file("verifiable.dataset.txt")).replace("-2-", "-301-");
      return keys.verifiable.decrypt(file("verifiable.result.bin"), { dataset, weights: [1] });
    },
  ],
  "Characters of an amount": [() => numbers.encrypt("0".repeat(10_001))],
  "A bound": [() => numbers.encrypt(0, { bound: numbers.n / 3n })],
  "A Paillier ciphertext": [() => numbers.importCiphertext(past(64 * KiB))],
  "python-paillier's exponent": [4097, -4097].map(
    (e) => () => numbers.importCiphertext({ v: "1", e }, { bound: 0 }),
  ),
  "Ciphertexts in a vector": [
    () => numbers.encryptVector(pastCount(10_000, 0), { bound: 2n ** 400n }),
  ],
  "A vector": [() => numbers.importVector(past(64 * MiB))],
  "Fields of a record": [() => numbers.importVector(tinyFields(12 * MiB))],
  "Values of `oneOf`": [
    () => numbers.encryptWithProof(0, { oneOf: pastCount(1024, 0), context: "" }),
  ],
  "The span of a `range`": [
    async () => {
      const key = await paillier.importPublicKey(file("paillier-s2.public.pem"), WEAK);
      return key.encryptWithProof(0, { range: [0, 2n ** 512n], context: "" });
    },
  ],
  Trustees: [
    () => paillier.generateThresholdKeys({ trustees: 101, threshold: 2 }),
    () => deal({ trustees: 101 }),
    () => {
      const more = (fields) => [...fields, ...new Array(98).fill(fields.at(-1))];
      return paillier.importPublicKey(altered("paillier-threshold", more), WEAK);
    },
  ],
  "Parts given to `combine`": [() => keys.share.publicKey.combine(1n, pastCount(1000, ""))],
  Candidates: [
    () => deal({ candidates: pastCount(100).map((_, at) => `${at}`) }),
    () => deal({ candidates: pastCount(25).map((_, at) => `${at}`), bits: 512, ...WEAK }),
  ],
  "A title, a name or a voter's id": [
    () => deal({ title: "a".repeat(1025) }),
    () => deal({ candidates: ["a", "é".repeat(513)] }),
    () => vote.cast("a".repeat(1025), 0),
  ],
  "Entries of an election": [
    () => vote.tally(pastCount(1e6, { voter: "a", ballot: "" })),
    () => {
      const good = JSON.parse(text(file("election.transcript.json")));
      return election.verify({ ...good, entries: pastCount(1e6, good.entries[0]) }, WEAK);
    },
  ],
  "A transcript as JSON text": [() => election.verify(past(500e6))],
  "Rows of a dataset": [
    () => keys.verifiable.encryptDataset(pastCount(1e6, 0)),
    () => keys.verifiable.publicKey.evaluate(pastCount(1e6, ""), [1]),
    async () => {
      const writer = await keys.verifiable.createDataset();
      await writer.append(0);
      return writer.appendMany(new Array(1e6).fill(0));
    },
  ],
  "A row": [() => keys.verifiable.publicKey.evaluate([past(64 * KiB)], [1])],
  "A modulus in `math`": [() => power({ modulus: 2n ** 32_768n + 1n })],
  "A base or an exponent in `math`": ["base", "exponent"].map(
    (name) => () => power({ [name]: 2n ** 65_536n }),
  ),
  "A prime from `generatePrime`": [63, 8193].map((bits) => () => generatePrime({ bits })),
};
