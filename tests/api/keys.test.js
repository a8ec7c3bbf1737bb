import { generateKeyPairSync } from "node:crypto";
import { inspect } from "node:util";
import { elgamal } from "trapdoor-wasm";
import { describe, expect, test } from "vitest";
import { readContainer, writeContainer } from "../reference/container.js";
import { toBigint, toBytes } from "../reference/numbers.js";
import {
  expectBytes,
  expectError,
  flipped,
  pemVariants,
  pipe,
  sampleKey,
  utf8,
} from "../support/helpers.js";

const privateKey = await elgamal.importPrivateKey(sampleKey("elgamal-2048-4"));
const { publicKey } = privateKey;
const [privatePem, publicPem] = [await privateKey.export(), await publicKey.export()];

describe.each([
  ["public", publicPem, elgamal.importPublicKey],
  ["private", privatePem, elgamal.importPrivateKey],
])("a %s key", (half, pem, importKey) => {
  test.each(Object.entries(pemVariants(pem)))("as %s is the same key", async (_, input) => {
    expect(await (await importKey(input)).export()).toBe(pem);
  });

  test("is found beside its other half", async () => {
    expect(pem).toMatch(
      new RegExp(`^-----BEGIN TRAPDOOR ELGAMAL ${half.toUpperCase()} KEY-----\n[\\w+/]{64}\n`),
    );
    expect(await (await importKey(publicPem + privatePem)).export()).toBe(pem);
  });

  test("is refused with any byte changed or missing", async () => {
    const der = await (await importKey(pem)).export("der");
    for (const index of der.keys()) {
      await expectError(importKey(flipped(der, index)), /INVALID_KEY|UNSUPPORTED_VERSION/);
      await expectError(importKey(der.subarray(0, index)), "INVALID_KEY");
    }
    await expectError(importKey(pem.slice(0, -60)), "INVALID_KEY", /cut off/);
    await expectError(
      importKey(pem.split("\n").toSpliced(3, 1).join("\n")),
      "INVALID_KEY",
      /cut off|damaged/,
    );
  });
});

describe("the error says what was found", () => {
  const ec = generateKeyPairSync("ec", { namedCurve: "P-256" });
  const rsa = generateKeyPairSync("rsa", { modulusLength: 1024 });
  const pem = (key, type, more) => key.export({ type, format: "pem", ...more });

  test.each(
    [
      ["", /input is empty/],
      [" \n", /input is empty/],
      ["./keys/private.pem", /file name/],
      [publicPem, /an elgamal public key/],
      [pem(ec.privateKey, "pkcs8"), /an EC private key/],
      [pem(ec.privateKey, "sec1"), /an EC private key/],
      [pem(ec.publicKey, "spki"), /an EC public key/],
      [pem(rsa.privateKey, "pkcs1"), /an RSA private key/],
      [pem(rsa.publicKey, "pkcs1"), /an RSA public key/],
      [
        pem(rsa.privateKey, "pkcs8", { cipher: "aes-128-cbc", passphrase: "x" }),
        /encrypted PKCS#8/,
      ],
      [
        generateKeyPairSync("ed25519").publicKey.export({ type: "spki", format: "der" }),
        /an Ed25519 public key/,
      ],
      [rsa.privateKey.export({ format: "jwk" }), /JSON Web Key of type RSA/],
      [JSON.stringify(ec.publicKey.export({ format: "jwk" })), /JSON Web Key of type EC/],
      ['{"kty": "RSA", "d": "secr', /JSON that is cut off/],
      ["ssh-ed25519 AAAAC3NzaC1lZDI1NTE5 me@example.org", /an OpenSSH public key/],
      [
        "-----BEGIN OPENSSH PRIVATE KEY-----\nb3BlbnNzaC1rZXktdjEA\n-----END OPENSSH PRIVATE KEY-----",
        /an OpenSSH private key/,
      ],
      [writeContainer("trapdoor paillier private key", [Buffer.of(1)]), /a paillier private key/],
      [Buffer.from(`\ufeff${privatePem}`, "utf16le"), /save a PEM file as UTF-8/],
      [privatePem + sampleKey("elgamal-3072-4"), /several different/],
      [publicKey, /already imported/],
      [{}, /not a key/],
    ].map(([input, found]) => [found, input]),
  )("%s", async (found, input) => {
    await expectError(elgamal.importPrivateKey(input), "INVALID_KEY", found);
  });

  test("a private key in place of a public one, and no key at all", async () => {
    await expectError(
      elgamal.importPublicKey(privatePem),
      "INVALID_KEY",
      /found an elgamal private key/,
    );
    for (const input of [undefined, null, 7])
      await expectError(
        elgamal.importPublicKey(input),
        "INVALID_ARGUMENT",
        /found (undefined|null|number)/,
      );
    await expectError(elgamal.importPublicKey("A".repeat(2 ** 20 + 1)), "LIMIT_EXCEEDED");
  });
});

describe("a key with a right checksum and wrong numbers", async () => {
  const { kind, fields } = readContainer(await privateKey.export("der"));
  const [n, , , , p] = fields.map(toBigint);
  const withNumber = (index, value) => fields.with(index, toBytes(value, fields[index].length));

  test.each([
    ["an even modulus", withNumber(0, n + 1n), "INVALID_KEY", /even/],
    ["a huge modulus", fields.with(0, Buffer.alloc(100_000, 255)), "LIMIT_EXCEEDED", /16384/],
    ["a padded modulus", fields.with(0, toBytes(n, 257)), "INVALID_KEY", /fields/],
    ["g = 1", withNumber(1, 1n), "INVALID_KEY", /g or u/],
    ["g = -1", withNumber(1, n - 1n), "INVALID_KEY", /g or u/],
    ["u = 0", withNumber(2, 0n), "INVALID_KEY", /g or u/],
    ["u = 1 mod p", withNumber(2, p + 1n), "INVALID_KEY", /g or u/],
    ["u = p", withNumber(2, p), "INVALID_KEY", /g or u/],
    ["no parts", withNumber(3, 0n), "LIMIT_EXCEEDED", /parts/],
    ["another number of parts", withNumber(3, 2n), "INVALID_KEY", /digits/],
    ["primes that do not multiply to n", withNumber(4, p + 2n), "INVALID_KEY", /multiply to n/],
    ["a changed digit", withNumber(7, 5n), "INVALID_KEY", /do not match/],
    ["a short digit", fields.with(7, Buffer.of(5)), "INVALID_KEY", /length/],
    ["no secrets", fields.slice(0, 4), "INVALID_KEY", /missing/],
    ["no fields", [], "INVALID_KEY", /fields/],
  ])("%s", (_, changed, code, text) =>
    expectError(elgamal.importPrivateKey(writeContainer(kind, changed)), code, text),
  );

  test("a later version", () =>
    expectError(
      elgamal.importPrivateKey(writeContainer(kind, fields, 2)),
      "UNSUPPORTED_VERSION",
      /Upgrade/,
    ));
});

test("a weak key is imported only on request", async () => {
  const weak = await elgamal.generateKeyPair({ bits: 512, allowWeak: true });
  for (const [key, importKey] of [
    [weak.publicKey, elgamal.importPublicKey],
    [weak.privateKey, elgamal.importPrivateKey],
  ]) {
    await expectError(importKey(await key.export()), "WEAK_KEY", /allowWeak/);
    expect(await (await importKey(await key.export(), { allowWeak: true })).export()).toBe(
      await key.export(),
    );
  }
});

test("a key never turns into an empty or a leaking object", async () => {
  for (const key of [publicKey, privateKey]) {
    expect(() => structuredClone({ key })).toThrow(/export/);
    expect(Object.isFrozen(key)).toBe(true);
  }
  await expectError(() => JSON.stringify({ privateKey }), "INVALID_ARGUMENT", /export/);
  expect(JSON.parse(JSON.stringify(publicKey))).toBe(publicPem);
  expect(inspect(privateKey, { showHidden: true, depth: null })).not.toMatch(/Array|Buffer/);
  (await privateKey.export("der")).fill(0);
  expect(await privateKey.export()).toBe(privatePem);
  await expectError(privateKey.export("jwk"), "INVALID_ARGUMENT", /"pem", "der"/);
});

test("a destroyed key does nothing more, and another copy of it still works", async () => {
  const key = await elgamal.importPrivateKey(privatePem);
  const sealed = await key.publicKey.encrypt("a");
  const underWay = [key.decrypt(sealed), key.decryptMany([sealed, sealed, sealed])];
  key.destroy();
  key.destroy();
  const later = [
    key.decrypt(sealed),
    key.decryptMany([sealed]),
    key.export(),
    pipe([sealed], key.decryptStream()),
  ];
  await Promise.all([...underWay, ...later].map((call) => expectError(call, "KEY_DESTROYED")));
  expectBytes(await privateKey.decrypt(await key.publicKey.encrypt("b")), utf8("b"));
});
