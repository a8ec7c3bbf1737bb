import { createPrivateKey, createPublicKey, generateKeyPairSync } from "node:crypto";
import { inspect } from "node:util";
import { rsa } from "trapdoor-wasm";
import { describe, expect, test } from "vitest";
import { readContainer, writeContainer } from "../reference/container.js";
import { inverse } from "../reference/numbers.js";
import { minimal } from "../reference/rsa.js";
import {
  expectBytes,
  expectError,
  flipped,
  pemVariants,
  sampleKey,
  seededBigint,
  utf8,
} from "../support/helpers.js";
import { numbersOf, sampleRsaKey, toJwk, WEAK } from "../support/rsa.js";

const privatePem = sampleKey("rsa-standard-2048");
const [nodePrivate, nodePublic] = [createPrivateKey(privatePem), createPublicKey(privatePem)];
const pem = (key, type, more) => key.export({ type, format: "pem", ...more });
const privateKey = await rsa.importPrivateKey(privatePem);
const [{ n, e, d, primes }] = await numbersOf(privateKey);
const [p, q] = primes;

describe.each([
  ["public", nodePublic, "spki", rsa.importPublicKey],
  ["private", nodePrivate, "pkcs8", rsa.importPrivateKey],
])("a %s key", (_, theirs, wrapper, importKey) => {
  const [clean, jwk] = [pem(theirs, wrapper), theirs.export({ format: "jwk" })];
  const expectSame = async (input) => expect(await (await importKey(input)).export()).toBe(clean);

  test.each([wrapper, "pkcs1"])(
    "in %s is read in every form, and written as Node does",
    async (type) => {
      for (const input of Object.values(pemVariants(pem(theirs, type)))) await expectSame(input);
      const key = await importKey(clean);
      expect(await key.export("pem", { type })).toBe(pem(theirs, type));
      expectBytes(await key.export("der", { type }), theirs.export({ type, format: "der" }));
    },
  );

  test("is read and written as a JSON Web Key", async () => {
    expect(await (await importKey(clean)).export("jwk")).toEqual(jwk);
    const text = JSON.stringify({ ...jwk, alg: "RS256", kid: "one", ext: true }, null, 2);
    const padded = Buffer.concat([Buffer.of(0), minimal(n)]).toString("base64");
    const fenced = ["```json", text, "```", ""].join("\r\n");
    for (const input of [jwk, text, fenced, utf8(`\ufeff\n${text}`), { ...jwk, n: padded }])
      await expectSame(input);
    for (const [change, message] of [
      [{ n: undefined }, /no text for "n"/],
      [{ e: 65537 }, /no text for "e"/],
      [{ n: "not base64!" }, /base64url/],
      [{ kty: "EC" }, /type EC/],
    ])
      await expectError(importKey({ ...jwk, ...change }), "INVALID_KEY", message);
    await expectError(importKey({ keys: [jwk] }), "INVALID_KEY", /Key Set/);
  });

  test("is found beside its other half, and refused when cut off", async () => {
    await expectSame(pem(nodePublic, "spki") + privatePem);
    const der = theirs.export({ type: wrapper, format: "der" });
    for (const length of der.keys())
      await expectError(importKey(der.subarray(0, length)), "INVALID_KEY");
    await expectError(importKey(clean.slice(0, -60)), "INVALID_KEY", /cut off/);
  });

  test("is never taken from something else", async () => {
    const ec = generateKeyPairSync("ec", { namedCurve: "P-256" });
    const other = theirs === nodePublic ? nodePrivate : nodePublic;
    for (const [input, found] of [
      ["", /input is empty/],
      [pem(ec.privateKey, "pkcs8"), /an EC private key/],
      [pem(ec.publicKey, "spki"), /an EC public key/],
      ["ssh-rsa AAAAB3NzaC1yc2E me@example.org", /an OpenSSH public key/],
      [sampleKey("elgamal-2048-4"), /an elgamal private key/],
      [pem(other, "pkcs1"), new RegExp(`found an RSA ${other.type} key`)],
      [other.export({ format: "jwk" }), new RegExp(`found a ${other.type} JSON Web Key`)],
      [pem(nodePublic, "pkcs1").replaceAll("RSA PUBLIC KEY", "DH PARAMETERS"), /Diffie-Hellman/],
      [theirs, /KeyObject; export it/],
    ])
      await expectError(importKey(input), "INVALID_KEY", found);
    await expectError(importKey(undefined), "INVALID_ARGUMENT", /found undefined/);
  });
});

test("a private key with one bit changed is refused, or is still the same key", async () => {
  const { privateKey } = await rsa.generateKeyPair({ bits: 512, ...WEAK });
  const der = await privateKey.export("der");
  for (const index of der.keys()) {
    // The CRT values are worked out afresh, so damage to them does no harm.
    await rsa.importPrivateKey(flipped(der, index), WEAK).then(
      async (key) => expectBytes(await key.export("der"), der),
      (error) => expect(error.code).toMatch(/INVALID_KEY|LIMIT_EXCEEDED/),
    );
  }
});

test.each(["standard-2048", "multi-prime-3072", "multi-prime-4096", "rebalanced-2048"])(
  "the primes of %s pass through every format, and are recovered from n, e and d",
  async (name) => {
    const key = await sampleRsaKey(name);
    const [jwk, [numbers]] = [await key.export("jwk"), await numbersOf(key)];
    for (const input of [jwk, await key.export("der", { type: "pkcs1" })])
      expect(await (await rsa.importPrivateKey(input)).export()).toBe(await key.export());
    const recovered = await rsa.importPrivateKey({ kty: "RSA", n: jwk.n, e: jwk.e, d: jwk.d });
    expect(recovered.variant).toBe(key.variant);
    const [again] = await numbersOf(recovered);
    expect([again.d, again.primes.toSorted()]).toEqual([numbers.d, numbers.primes.toSorted()]);
  },
);

describe("encrypted PKCS#8", () => {
  test.each(["aes-128-cbc", "aes-192-cbc", "aes-256-cbc", "des-ede3-cbc"])(
    "with %s needs the right passphrase",
    async (cipher) => {
      const locked = pem(nodePrivate, "pkcs8", { cipher, passphrase: "pässword" });
      const key = await rsa.importPrivateKey(locked, { passphrase: "pässword" });
      expect(await key.export()).toBe(privatePem);
      await expectError(rsa.importPrivateKey(locked), "INVALID_PASSPHRASE", /is encrypted/);
      for (const passphrase of ["", "password"])
        await expectError(
          rsa.importPrivateKey(locked, { passphrase }),
          "INVALID_PASSPHRASE",
          /wrong/,
        );
    },
  );

  test("is written so that Node reads it, and holds our own format too", async () => {
    const options = { passphrase: "pässword" };
    const key = await privateKey.export("pem", options);
    expect(key).toMatch(/^-----BEGIN ENCRYPTED PRIVATE KEY/);
    expect(pem(createPrivateKey({ key, ...options }), "pkcs8")).toBe(privatePem);
    const locked = await (await sampleRsaKey("batch-2048")).export("der", options);
    const opened = await rsa.importPrivateKey(locked, options);
    expect(await opened.export()).toBe(sampleKey("rsa-batch-2048"));
    for (const more of [{ passphrase: "" }, { ...options, type: "pkcs1" }])
      await expectError(privateKey.export("pem", more), "INVALID_ARGUMENT", /passphrase/);
    await expectError(privateKey.export("jwk", options), "INVALID_ARGUMENT", /passphrase/);

    // The iteration count, 600,000, becomes 2^31 - 1 by taking a byte from the salt.
    const hex = Buffer.from(locked).toString("hex");
    const costly = hex.replace(/0410(.{30})..02030927c0/, "040f$102047fffffff");
    await expectError(rsa.importPrivateKey(Buffer.from(costly, "hex"), options), "LIMIT_EXCEEDED");
  });

  test("names what it cannot use", async () => {
    const options = { cipher: "aes-128-cbc", passphrase: "x" };
    for (const [locked, message] of [
      [pem(nodePrivate, "pkcs1", options), /old encrypted format/],
      [pem(nodePrivate, "pkcs8", { ...options, cipher: "camellia-128-cbc" }), /openssl pkcs8/],
      [pem(generateKeyPairSync("ed25519").privateKey, "pkcs8", options), /Ed25519/],
    ])
      await expectError(rsa.importPrivateKey(locked, { passphrase: "x" }), "INVALID_KEY", message);
  });
});

describe("wrong numbers are refused", () => {
  const huge = (1n << 16_384n) + 1n;

  test.each([
    ["e = 0", { n, e: 0n }, "INVALID_KEY", /exponent/],
    ["e = 1", { n, e: 1n }, "INVALID_KEY", /exponent/],
    ["e = 2", { n, e: 2n }, "INVALID_KEY", /exponent/],
    ["an even e", { n, e: 65_536n }, "INVALID_KEY", /exponent/],
    ["e = n", { n, e: n }, "INVALID_KEY", /exponent/],
    ["an even modulus", { n: n + 1n, e }, "INVALID_KEY", /even/],
    ["a huge modulus", { n: huge, e }, "LIMIT_EXCEEDED", /16384/],
    ["a tiny modulus", { n: 3233n, e: 17n }, "LIMIT_EXCEEDED", /512/],
    ["a weak modulus", { n: p, e }, "WEAK_KEY", /allowWeak/],
  ])("%s", async (_, numbers, code, message) => {
    await expectError(rsa.importPublicKey(toJwk(numbers)), code, message);
    await expectError(rsa.importPrivateKey(toJwk({ ...numbers, d, p, q })), code, message);
  });

  const composite = seededBigint(1030, 1) | (1n << 1029n) | 1n;
  const withPrimes = (p, q) => ({ n: p * q, e, d: inverse(e, (p - 1n) * (q - 1n)), p, q });

  test.each([
    ["primes that do not multiply to n", { n, e, d, p: p + 2n, q }, /multiply to n/],
    ["a d that is not below n", { n, e, d: n, p, q }, /out of range/],
    ["1 and n as primes", { n, e, d, p: 1n, q: n }, /out of range/],
    ["a wrong d", { n, e, d: d + 2n, p, q }, /does not match/],
    ["a wrong d and no primes", { n, e, d: d + 2n }, /does not match/],
    ["d = 0", { n, e, d: 0n }, /does not match/],
    ["one prime twice", withPrimes(p, p), /distinct primes/],
    ["a composite factor", withPrimes(p, composite), /distinct primes/],
  ])("%s", (_, numbers, message) =>
    expectError(rsa.importPrivateKey(toJwk(numbers)), "INVALID_KEY", message),
  );
});

describe.each(["multi-power-3072", "batch-2048", "rabin-2048"])(
  "our format for %s",
  async (name) => {
    const key = await sampleRsaKey(name);
    const der = await key.export("der");
    const { kind, fields } = readContainer(der);

    test("is read in every form, and has no standard one", async () => {
      const clean = sampleKey(`rsa-${name}`);
      expect(clean).toMatch(/^-----BEGIN TRAPDOOR RSA PRIVATE KEY/);
      for (const input of Object.values(pemVariants(clean)))
        expect(await (await rsa.importPrivateKey(input)).export()).toBe(clean);
      await expectError(key.export("jwk"), "INVALID_ARGUMENT", /cannot hold/);
      await expectError(key.export("pem", { type: "pkcs1" }), "INVALID_ARGUMENT", /cannot hold/);
    });

    test("refuses damage, wrong fields and a later version", async () => {
      await expectError(rsa.importPrivateKey(flipped(der, 400)), "INVALID_KEY", /checksum/);
      const shapes = [[0, 1], [1, 0], [2, 2], [1, 13], [255, 1], [1]];
      for (const changed of [
        ...shapes.map((shape) => fields.with(3, Buffer.from(shape))),
        ...[0, 1, 4, 5].map((at) => fields.with(at, Buffer.of(0, ...fields[at]))),
        ...fields.map((_, at) => fields.slice(0, at)),
        ...[0, 1, 3, 4, 5].map((at) => fields.with(at, Buffer.of())),
        fields.with(4, flipped(fields[4], 200)),
        [...fields, fields[5]],
      ])
        await expectError(
          rsa.importPrivateKey(writeContainer(kind, changed)),
          /INVALID_KEY|LIMIT_EXC/,
        );
      await expectError(
        rsa.importPrivateKey(writeContainer(kind, fields, 2)),
        "UNSUPPORTED_VERSION",
      );
    });
  },
);

describe("generation", () => {
  test("gives two primes and 3072 bits by default, and reports progress", async () => {
    const reports = [];
    const made = await rsa.generateKeyPair({ onProgress: (report) => reports.push(report) });
    const details = createPublicKey(await made.publicKey.export()).asymmetricKeyDetails;
    expect(details).toEqual({ modulusLength: 3072, publicExponent: 65537n });
    expect(made.privateKey).toMatchObject({ variant: "standard", primes: 2 });
    expect(reports.at(-1)).toMatchObject({ done: 2, total: 2 });
  });

  test("can be cancelled", async () => {
    const controller = new AbortController();
    const options = { signal: controller.signal, onProgress: () => controller.abort("stop") };
    await expect(rsa.generateKeyPair({ bits: 16_384, ...options })).rejects.toBe("stop");
  });

  test.each([
    [{ bits: 1024 }, /modulus of 1024 bits/],
    [{ bits: 2048, primes: 4 }, /more than 3 primes/],
    [{ bits: 2048, variant: "multi-power", primes: 4 }, /more than 3 primes/],
    [{ bits: 2048, variant: "rebalanced", exponentBits: 160 }, /384 bits/],
  ])("of %j, and import, need allowWeak", async (options, message) => {
    await expectError(rsa.generateKeyPair(options), "WEAK_KEY", message);
    const { privateKey } = await rsa.generateKeyPair({ ...options, ...WEAK });
    await expectError(rsa.importPrivateKey(await privateKey.export()), "WEAK_KEY", message);
  });

  test.each([
    [{ bits: 16_385 }, "LIMIT_EXCEEDED"],
    [{ primes: 6, ...WEAK }, "LIMIT_EXCEEDED"],
    [{ bits: 4096, primes: 5 }, "WEAK_KEY"],
    [{ variant: "standard", primes: 3 }, "INVALID_ARGUMENT"],
    [{ variant: "multi-prime", primes: 2 }, "INVALID_ARGUMENT"],
    [{ variant: "multi-power", exponentBits: 512 }, "INVALID_ARGUMENT"],
    [{ variant: "rebalanced", exponentBits: 1536 }, "INVALID_ARGUMENT"],
    [{ variant: "batch", batchSize: 13 }, "INVALID_ARGUMENT"],
    [{ variant: "rabin", legacyPkcs1: true }, "INVALID_ARGUMENT"],
    [{ batchSize: 4 }, "INVALID_ARGUMENT"],
    [{ modulusLength: 2048 }, "INVALID_ARGUMENT"],
  ])("refuses %j", (options, code) => expectError(rsa.generateKeyPair(options), code));
});

test("a key neither leaks nor empties, and does nothing once destroyed", async () => {
  const key = await rsa.importPrivateKey(privatePem);
  for (const half of [key, key.publicKey]) expect(() => structuredClone(half)).toThrow(/export/);
  await expectError(() => JSON.stringify(key), "INVALID_ARGUMENT", /export/);
  expect(JSON.parse(JSON.stringify(key.publicKey))).toBe(pem(nodePublic, "spki"));
  expect(inspect(key, { showHidden: true, depth: null })).not.toMatch(/Array|Buffer/);
  const sealed = await key.publicKey.encrypt("a");
  const calls = () => [
    key.decrypt(sealed),
    key.decryptMany([sealed, sealed]),
    key.sign("a"),
    key.export(),
  ];
  const underWay = calls();
  key.destroy();
  await Promise.all([...underWay, ...calls()].map((call) => expectError(call, "KEY_DESTROYED")));
  expectBytes(await privateKey.decrypt(sealed), utf8("a"));
});
