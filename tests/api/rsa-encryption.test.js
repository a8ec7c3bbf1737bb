import { constants, createHash, privateDecrypt, publicEncrypt } from "node:crypto";
import { configure, elgamal, rsa } from "trapdoor-wasm";
import { describe, expect, test } from "vitest";
import { bitLength, power, toBigint, toBytes } from "../reference/numbers.js";
import * as reference from "../reference/rsa.js";
import {
  cut,
  expectBytes,
  expectError,
  flipped,
  pipe,
  sampleKey,
  seededBytes,
  utf8,
} from "../support/helpers.js";
import { numbersOf, SHAPES, sampleRsaKey, WEAK } from "../support/rsa.js";

const TEXT = "— € 😀 漢字";
const OURS = ["oaep+", "saep+", "react", "kem"];
const REFUSED = /DECRYPTION_FAILED|INVALID_CIPHERTEXT|UNSUPPORTED_VERSION/;

const standard = await sampleRsaKey("standard-2048");
const [standardNumbers] = await numbersOf(standard);
const FAILED = (await standard.decrypt(new Uint8Array(256)).catch((error) => error)).message;

/** Every failure that depends on a secret must look the same. */
async function expectFailed(promise) {
  expect((await expectError(promise, "DECRYPTION_FAILED")).message).toBe(FAILED);
}

describe.each(SHAPES)("a %s key", async (_, options) => {
  const { privateKey, publicKeys } = await rsa.generateKeyPair(options);
  const [publicKey, numbers] = [publicKeys.at(-1), (await numbersOf(privateKey)).at(-1)];
  const { n, k, primes, j } = numbers;
  const decrypt = (ciphertext, more) => privateKey.decrypt({ ciphertext, publicKey }, more);
  const isRabin = options.variant === "rabin";

  test("has the shape that was asked for, also after export", async () => {
    expect(bitLength(n)).toBe(options.bits);
    expect(primes.reduce((product, p) => product * p, primes[0] ** (j - 1n))).toBe(n);
    expect(publicKey.fingerprint).toBe(numbers.fingerprint.toString("hex"));
    const again = await rsa.importPrivateKey(await privateKey.export(), WEAK);
    expect(again.variant).toBe(options.variant ?? (options.primes ? "multi-prime" : "standard"));
    expect(again.primes).toBe(options.primes ?? (options.variant === "multi-power" ? 3 : 2));
    expect(again.publicKeys.length).toBe(options.batchSize ?? 1);
    const sender = await rsa.importPublicKey(await publicKey.export(), WEAK);
    const ciphertext = await sender.encrypt(TEXT);
    expectBytes(await again.decrypt({ ciphertext, publicKey: sender }), utf8(TEXT));
    if (options.variant !== "rebalanced") return;
    for (const p of primes) expect(bitLength(numbers.d % (p - 1n))).toBe(256);
  });

  test.each(isRabin ? ["saep+"] : OURS)("%s agrees with the reference", async (padding) => {
    const longest = padding.endsWith("+") ? reference.fieldLength(numbers, padding) - 1 : 70_000;
    for (const message of [utf8(""), Uint8Array.of(0, 1, 0), seededBytes(longest)]) {
      const more = { padding, label: TEXT };
      const sealed = await publicKey.encrypt(message, more);
      expectBytes(reference.decrypt(numbers, padding, sealed, TEXT), message);
      expectBytes(await decrypt(reference.encrypt(numbers, padding, message, TEXT), more), message);
      await expectFailed(decrypt(sealed, { padding }));
    }
  });

  test("refuses 0, p, n and numbers that are not padded blocks, all alike", async () => {
    for (const c of [0n, 1n, ...primes, primes[0] ** j, n - 1n, n, n + 1n, 2n, 3n, 4n, 5n])
      await expectFailed(decrypt(toBytes(c, k)));
    expectBytes(await decrypt(await publicKey.encrypt(TEXT)), utf8(TEXT));
  });
});

describe.each(["oaep", ...OURS])("padding %s", (padding) => {
  const { publicKey } = standard;

  test("is randomised, and refuses any changed, missing or added byte", async () => {
    const sealed = await publicKey.encrypt(TEXT, { padding });
    expect(await publicKey.encrypt(TEXT, { padding })).not.toEqual(sealed);
    const changed = [...sealed.keys()].map((index) => flipped(sealed, index));
    const resized = [sealed.subarray(1), sealed.subarray(0, -1), Uint8Array.of(...sealed, 0), ""];
    const results = await standard.decryptMany([sealed, ...changed, ...resized], { padding });
    expectBytes(results.shift().value, utf8(TEXT));
    for (const { reason } of results) expect(reason.code).toMatch(REFUSED);
  });

  test("is refused under another key or padding", async () => {
    const sealed = await publicKey.encrypt(TEXT, { padding });
    await expectFailed((await sampleRsaKey("rebalanced-2048")).decrypt(sealed, { padding }));
    for (const other of ["oaep", ...OURS].filter((name) => name !== padding))
      await expectError(standard.decrypt(sealed, { padding: other }), REFUSED);
  });

  test("takes views, copies them at once, and refuses what is not data", async () => {
    const buffer = Buffer.from("..hello..");
    const sealing = publicKey.encrypt(buffer.subarray(2, 7), { padding });
    buffer.fill(0);
    const sealed = await sealing;
    const opening = [
      standard.decrypt(sealed, { padding }),
      standard.decryptMany([sealed], { padding }).then(([{ value }]) => value),
    ];
    sealed.fill(0);
    for (const opened of await Promise.all(opening)) expectBytes(opened, utf8("hello"));
    for (const value of [5, {}, null, undefined]) {
      await expectError(publicKey.encrypt(value, { padding }), "INVALID_ARGUMENT");
      await expectError(standard.decrypt(value, { padding }), "INVALID_ARGUMENT");
    }
  });
});

describe("a block with one field wrong", () => {
  const open = (block, more) => standard.decrypt(reference.raise(standardNumbers, block), more);

  test("OAEP", async () => {
    const good = Buffer.concat([createHash("sha256").digest(), Buffer.alloc(189), Buffer.of(1, 7)]);
    const block = (body, first = 0) => {
      const masked = reference.mgf1Xor(seededBytes(32), body);
      return Buffer.concat([Buffer.of(first), reference.mgf1Xor(masked, seededBytes(32)), masked]);
    };
    expectBytes(await open(block(good)), Uint8Array.of(7));
    await expectFailed(open(block(good, 1)));
    const bodies = [flipped(good, 0), flipped(good, 31), good.with(32, 2), good.with(-2, 0)];
    for (const body of [...bodies, good.with(-2, 0).with(-1, 0)])
      await expectFailed(open(block(body)));
  });

  test.each(["oaep+", "saep+"])("%s", async (padding) => {
    const zeros = new Uint8Array(reference.fieldLength(standardNumbers, padding));
    const block = (field) => reference.plusBlock(standardNumbers, padding, field, "");
    const good = block(zeros.with(1, 1));
    expectBytes(await open(good, { padding }), Uint8Array.of(0));
    const changed = [0, 1, zeros.length + 1, zeros.length + 32, 255].map((at) => flipped(good, at));
    const fields = [zeros, zeros.with(1, 2), zeros.with(1, 1).with(-1, 2)];
    for (const bad of [...changed, ...fields.map(block)])
      await expectFailed(open(bad, { padding }));
  });
});

test("a message that is too long gets the limit and the remedy", async () => {
  for (const [more, most] of [
    [{}, 190],
    [{ hash: "SHA-1" }, 214],
    [{ hash: "SHA-512" }, 126],
    [{ padding: "oaep+" }, 190],
    [{ padding: "saep+" }, 94],
    [{ padding: "react" }, 16 << 20],
  ]) {
    const message = seededBytes(most + 1);
    const limit = new RegExp(`at most ${most} bytes.*"kem"`);
    await expectError(standard.publicKey.encrypt(message, more), "LIMIT_EXCEEDED", limit);
    await expectError(
      standard.publicKey.encryptMany(["", message], more),
      "LIMIT_EXCEEDED",
      /\[1]/,
    );
    if (most > 256) continue;
    const sealed = await standard.publicKey.encrypt(message.subarray(1), more);
    expectBytes(await standard.decrypt(sealed, more), message.subarray(1));
  }
  const { publicKey } = await rsa.generateKeyPair({ bits: 512, ...WEAK });
  await expectError(publicKey.encrypt(""), "LIMIT_EXCEEDED", /too short/);
});

test("a ciphertext that starts with zero keeps its full length", async () => {
  const all = await standard.publicKey.encryptMany(new Array(6001).fill(TEXT));
  expect(new Set(all.map((sealed) => sealed.length))).toEqual(new Set([256]));
  const sealed = all.find(([first]) => first === 0);
  const key = { key: await standard.export(), oaepHash: "sha256" };
  expect(privateDecrypt(key, sealed).toString()).toBe(TEXT);
  expectBytes(await standard.decrypt(sealed), utf8(TEXT));
});

test("options that do not apply are refused, and so is the wrong kind of ciphertext", async () => {
  const { publicKey } = standard;
  for (const more of [
    { padding: "none" },
    { hash: "MD5" },
    { padding: "kem", hash: "SHA-1" },
    { padding: "pkcs1", label: "a" },
    { oaepHash: "SHA-1" },
  ])
    await expectError(publicKey.encrypt("a", more), "INVALID_ARGUMENT");
  const hybrid = await publicKey.encrypt("a", { padding: "kem" });
  await expectError(standard.decrypt(hybrid), "INVALID_CIPHERTEXT", /padding: "kem"/);
  const text = Buffer.from(await publicKey.encrypt("a")).toString("base64");
  await expectError(standard.decrypt(text), "INVALID_CIPHERTEXT", /base64/);
  const other = await elgamal.importPrivateKey(sampleKey("elgamal-2048-4"));
  await expectError(other.decrypt(hybrid), "INVALID_CIPHERTEXT", /another family/);
});

test("streams write the format of kem", async () => {
  const message = seededBytes(200_000);
  const sealed = await pipe(cut(message, 9999), standard.publicKey.encryptStream({ label: "a" }));
  expectBytes(reference.decrypt(standardNumbers, "kem", sealed, "a"), message);
  expectBytes(await pipe(cut(sealed, 200), standard.decryptStream({ label: "a" })), message);
  await expectFailed(pipe([sealed.subarray(0, -1)], standard.decryptStream({ label: "a" })));
});

describe("a batch key", async () => {
  const key = await sampleRsaKey("batch-2048");
  const [{ n, primes }] = await numbersOf(key);
  const item = async (slot, message, more) => {
    const publicKey = key.publicKeys[slot];
    return { ciphertext: await publicKey.encrypt(message, more), publicKey };
  };
  const texts = (results) =>
    results.map(({ value, reason }) => reason?.code ?? Buffer.from(value).toString());

  test.each([0, 2])("decrypts any mix of its exponents, on %i workers", async (workers) => {
    configure({ workers });
    const slots = [...seededBytes(61)].map((byte) => byte % 8);
    for (const padding of ["oaep", ...OURS]) {
      const items = await Promise.all(slots.map((slot, at) => item(slot, `${at}`, { padding })));
      const progress = [];
      const onProgress = ({ done }) => progress.push(done);
      const results = await key.decryptMany(items, { padding, onProgress });
      expect(texts(results)).toEqual(slots.map((_, at) => `${at}`));
      expect(progress).toEqual(slots.map((_, at) => at + 1));
    }
    expect(await key.decryptMany([])).toEqual([]);
  });

  test("decrypts every subset of its exponents", async () => {
    const items = await Promise.all(key.publicKeys.map((_, slot) => item(slot, `${slot}`)));
    for (let subset = 1; subset < 256; subset++) {
      const slots = [...items.keys()].filter((slot) => (subset >> slot) & 1);
      const results = await key.decryptMany(slots.map((slot) => items[slot]));
      expect(texts(results)).toEqual(slots.map(String));
    }
  });

  test("lets a bad slot fail alone", async () => {
    const items = await Promise.all(key.publicKeys.map((_, slot) => item(slot, "good")));
    const replaced = (ciphertext) => ({ ...items[3], ciphertext });
    for (const [bad, code] of [
      ...[0n, primes[0], n, 2n].map((c) => [replaced(toBytes(c, 256)), "DECRYPTION_FAILED"]),
      [replaced(items[4].ciphertext), "DECRYPTION_FAILED"],
      [replaced("short"), "INVALID_CIPHERTEXT"],
      [items[3].ciphertext, "INVALID_ARGUMENT"],
      [{ ...items[3], publicKey: standard.publicKey }, "INVALID_ARGUMENT"],
    ])
      expect(texts(await key.decryptMany(items.with(3, bad)))).toEqual(
        new Array(8).fill("good").with(3, code),
      );
  });

  test("must be told the public key of a stream, and takes no v1.5", async () => {
    const { ciphertext, publicKey } = await item(5, TEXT, { padding: "kem" });
    expectBytes(await pipe([ciphertext], key.decryptStream({ publicKey })), utf8(TEXT));
    await expectError(() => key.decryptStream(), "INVALID_ARGUMENT", /publicKey/);
    await expectError(item(0, "a", { padding: "pkcs1" }), "INVALID_ARGUMENT", /batch/);
    await expectError(sampleRsaKey("batch-2048", { legacyPkcs1: true }), "INVALID_ARGUMENT");
  });

  test("stops when it is cancelled", async () => {
    const controller = new AbortController();
    const onProgress = () => controller.abort("stop");
    const items = new Array(50_000).fill(await item(0, "a"));
    const decrypting = key.decryptMany(items, { signal: controller.signal, onProgress });
    await expect(decrypting).rejects.toBe("stop");
  });
});

describe("a Rabin key", async () => {
  const key = await sampleRsaKey("rabin-2048");
  const [{ n, primes }] = await numbersOf(key);

  test("takes SAEP+ alone", async () => {
    for (const padding of ["oaep", "oaep+", "react", "kem", "pkcs1"]) {
      await expectError(key.publicKey.encrypt("a", { padding }), "INVALID_ARGUMENT", /saep\+/);
      await expectError(key.decrypt(new Uint8Array(256), { padding }), "INVALID_ARGUMENT");
    }
    await expectError(() => pipe(["a"], key.publicKey.encryptStream()), "INVALID_ARGUMENT");
  });

  test("refuses a non-square, even one whose signs hide a valid block", async () => {
    const c = toBigint(await key.publicKey.encrypt("a"));
    const [p, q] = primes;
    // 1 modulo q, and -1 modulo p.
    const sign = n + 1n - ((2n * power(q, p - 1n, n)) % n);
    for (const factor of [n - 1n, sign, 2n * n - sign])
      await expectFailed(key.decrypt(toBytes((c * factor) % n, 256)));
  });
});

describe("PKCS#1 v1.5 encryption", async () => {
  const legacy = await sampleRsaKey("standard-2048", { legacyPkcs1: true });
  const pkcs1 = { padding: "pkcs1" };

  test("is decrypted only by a legacy key, which does nothing else", async () => {
    const sealed = await standard.publicKey.encrypt(TEXT, pkcs1);
    expectBytes(await legacy.decrypt(sealed, pkcs1), utf8(TEXT));
    for (const refused of [
      () => standard.decrypt(sealed, pkcs1),
      () => standard.decryptMany([sealed], pkcs1),
      () => legacy.decrypt(sealed),
      () => legacy.decryptMany([sealed], { padding: "kem" }),
      () => legacy.decryptStream(),
      () => legacy.sign("a"),
    ])
      await expectError(refused, "INVALID_ARGUMENT", /legacyPkcs1/);
    const made = await rsa.generateKeyPair({ bits: 512, legacyPkcs1: true, ...WEAK });
    const again = await made.publicKey.encrypt(TEXT, pkcs1);
    expectBytes(await made.privateKey.decrypt(again, pkcs1), utf8(TEXT));
  });

  test.each([0, 1, 245])("carries %i bytes to and from Node", async (length) => {
    const [message, key] = [seededBytes(length), await legacy.export()];
    const theirs = publicEncrypt({ key, padding: constants.RSA_PKCS1_PADDING }, message);
    expectBytes(await legacy.decrypt(theirs, pkcs1), message);
    const ours = await legacy.publicKey.encrypt(message, pkcs1);
    const block = privateDecrypt({ key, padding: constants.RSA_NO_PADDING }, ours);
    expect([block[0], block[1], block.indexOf(0, 2)]).toEqual([0, 2, 255 - length]);
    expectBytes(block.subarray(256 - length), message);
  });

  test("answers bad padding with the reference's substitute, never an error", async () => {
    const good = new Uint8Array(256).fill(9).with(0, 0).with(1, 2).with(10, 0);
    const malformed = [good.with(0, 1), good.with(1, 1), good.with(9, 0), good.with(10, 9)];
    const random = Array.from({ length: 40 }, (_, seed) => seededBytes(256, seed).with(0, 1));
    for (const block of [...malformed, good.with(2, 0), ...random]) {
      const sealed = reference.raise(standardNumbers, block);
      expectBytes(
        await legacy.decrypt(sealed, pkcs1),
        reference.rejection(standardNumbers, sealed),
      );
    }
  });
});
