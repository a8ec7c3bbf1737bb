import { constants, generateKeyPairSync, sign, verify } from "node:crypto";
import { rsa } from "trapdoor-wasm";
import { describe, expect, test } from "vitest";
import { toBigint, toBytes } from "../reference/numbers.js";
import * as reference from "../reference/rsa.js";
import { expectBytes, expectError, flipped, seededBytes } from "../support/helpers.js";
import { numbersOf, SHAPES, sampleRsaKey, WEAK } from "../support/rsa.js";

const DATA = seededBytes(1000);
const PSS = { padding: constants.RSA_PKCS1_PSS_PADDING };
const key = await sampleRsaKey("standard-2048");
const [{ publicKey }, pem, [numbers]] = [key, await key.export(), await numbersOf(key)];

test.each(SHAPES.filter(([name]) => name !== "rabin"))(
  "Node accepts a %s key's signatures",
  async (name, options) => {
    const { privateKey, publicKeys } = await rsa.generateKeyPair(options);
    for (const publicKey of publicKeys) {
      const [signature, key] = [
        await privateKey.sign(DATA, { publicKey }),
        await publicKey.export(),
      ];
      expect(verify("sha256", DATA, { key, ...PSS, saltLength: 32 }, signature)).toBe(true);
      expect(await publicKey.verify(DATA, signature)).toBe(true);
      if (name === "batch") continue;
      const fixed = await privateKey.sign(DATA, { padding: "pkcs1" });
      expect(verify("sha256", DATA, key, fixed)).toBe(true);
    }
  },
);

test.each(["SHA-1", "SHA-224", "SHA-256", "SHA-384", "SHA-512", "SHA-512/224", "SHA-512/256"])(
  "%s agrees with Node",
  async (hash) => {
    const name = hash.replace("-", "").replace("/", "-");
    expectBytes(await key.sign(DATA, { padding: "pkcs1", hash }), sign(name, DATA, pem));
    expect(verify(name, DATA, { key: pem, ...PSS }, await key.sign(DATA, { hash }))).toBe(true);
    const theirs = sign(name, DATA, { key: pem, ...PSS });
    expect(await publicKey.verify(DATA, theirs, { hash })).toBe(true);
  },
);

test("PSS accepts any salt unless a length is given", async () => {
  for (const saltLength of [0, 32, 222]) {
    const signature = sign("sha256", DATA, { key: pem, ...PSS, saltLength });
    expect(await publicKey.verify(DATA, signature)).toBe(true);
    expect(await publicKey.verify(DATA, signature, { saltLength })).toBe(true);
    expect(await publicKey.verify(DATA, signature, { saltLength: 20 })).toBe(false);
    const ours = await key.sign(DATA, { saltLength });
    expect(verify("sha256", DATA, { key: pem, ...PSS, saltLength }, ours)).toBe(true);
  }
  await expectError(key.sign(DATA, { saltLength: 223 }), "LIMIT_EXCEEDED", /at most 222/);
});

describe.each(["pss", "pkcs1"])("%s refuses", (padding) => {
  test("other data, another hash or padding, and bytes that are no signature", async () => {
    const signature = await key.sign(DATA, { padding });
    const accepts = (data, bytes, more) => publicKey.verify(data, bytes, { padding, ...more });
    expect(await accepts(DATA, signature)).toBe(true);
    expect(await accepts(flipped(DATA, 999), signature)).toBe(false);
    for (const more of [{ hash: "SHA-384" }, { padding: padding === "pss" ? "pkcs1" : "pss" }])
      expect(await accepts(DATA, signature, more)).toBe(false);
    for (const bytes of [
      signature.subarray(1),
      Uint8Array.of(0, ...signature),
      Uint8Array.of(...signature, 0),
      new Uint8Array(),
      toBytes(toBigint(signature) + numbers.n, 257),
      ...[0n, 1n, numbers.n].map((value) => toBytes(value, 256)),
    ])
      expect(await accepts(DATA, bytes)).toBe(false);
    await expectError(accepts(DATA, "c2lnbmF0dXJl"), "INVALID_ARGUMENT", /base64/);
    await expectError(accepts(5, signature), "INVALID_ARGUMENT");
  });

  test("a true root of a block with any byte changed", async () => {
    const { privateKey, publicKey } = await rsa.generateKeyPair({ bits: 648, ...WEAK });
    const [numbers] = await numbersOf(privateKey);
    const block = reference.raise(numbers, await privateKey.sign(DATA, { padding }));
    const accepts = (bytes) =>
      publicKey.verify(DATA, reference.roots(numbers, bytes)[0], { padding });
    expect(await accepts(block)).toBe(true);
    for (const index of block.keys()) expect(await accepts(flipped(block, index))).toBe(false);
  });
});

test("keys and options that cannot sign are refused", async () => {
  const [rabin, batch] = [await sampleRsaKey("rabin-2048"), await sampleRsaKey("batch-2048")];
  for (const [refused, message] of [
    [() => rabin.sign(DATA), /only encrypts/],
    [() => rabin.publicKey.verify(DATA, new Uint8Array(256)), /only encrypts/],
    [() => batch.sign(DATA, { padding: "pkcs1" }), /randomised/],
    [() => batch.sign(DATA, { saltLength: 0 }), /randomised/],
    [() => key.sign(DATA, { padding: "pkcs1", saltLength: 32 }), /Only padding "pss"/],
    [() => key.sign(DATA, { publicKey: batch.publicKey }), /not one of/],
    [() => key.sign(null), /found null/],
  ])
    await expectError(refused, "INVALID_ARGUMENT", message);
});

test.each([
  ["no parameters", {}, "sha256"],
  ["parameters", { hashAlgorithm: "sha384", mgf1HashAlgorithm: "sha1", saltLength: 40 }, "sha384"],
])("an RSASSA-PSS key with %s keeps its limits", async (_, limits, hash) => {
  const theirs = generateKeyPairSync("rsa-pss", { modulusLength: 1024, ...limits });
  const pkcs8 = theirs.privateKey.export({ type: "pkcs8", format: "pem" });
  const spki = theirs.publicKey.export({ type: "spki", format: "pem" });
  const [signer, verifier] = [
    await rsa.importPrivateKey(pkcs8, WEAK),
    await rsa.importPublicKey(spki, WEAK),
  ];
  expect([await signer.export(), await verifier.export()]).toEqual([pkcs8, spki]);
  expect(verify(hash, DATA, theirs.publicKey, await signer.sign(DATA))).toBe(true);
  expect(await verifier.verify(DATA, sign(hash, DATA, theirs.privateKey))).toBe(true);
  await expectError(verifier.encrypt("a"), "INVALID_ARGUMENT", /only signs/);
  await expectError(signer.sign(DATA, { padding: "pkcs1" }), "INVALID_ARGUMENT", /"pss"/);
  if (!limits.saltLength) return;
  for (const more of [{ hash: "SHA-256" }, { mgf1Hash: "SHA-384" }, { saltLength: 39 }])
    await expectError(signer.sign(DATA, more), "INVALID_ARGUMENT", /demands hash SHA-384/);
});
