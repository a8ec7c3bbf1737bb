import fc from "fast-check";
import { paillier } from "trapdoor-wasm";
import { describe, expect, test } from "vitest";
import { readContainer, writeContainer } from "../reference/container.js";
import { bitLength, power, toBigint } from "../reference/numbers.js";
import * as reference from "../reference/paillier.js";
import { fixed, minimal, readRecord, writeRecord } from "../reference/record.js";
import {
  expectError,
  flipped,
  pemVariants,
  sampleKey,
  seededBigint,
  utf8,
} from "../support/helpers.js";
import { smallKeys, WEAK } from "../support/paillier.js";

const { publicKey, privateKey, key } = await smallKeys();
const other = await smallKeys();

describe.each([
  {},
  { s: 2 },
  { s: 5 },
  { bits: 770 },
  { variant: "subgroup", bits: 1024 },
  { variant: "subgroup", bits: 1024, s: 2 },
])("a key with %j", (options) => {
  test("agrees with the reference in both directions, up to the edge of its range", async () => {
    const { publicKey, privateKey, key } = await smallKeys(options);
    expect([bitLength(key.n), key.p * key.q, key.p % 4n, key.q % 4n]).toEqual([
      options.bits ?? 512,
      publicKey.n,
      3n,
      3n,
    ]);
    const bound = key.plain / 3n - 1n;
    for (const m of [0n, -1n, bound, -bound, seededBigint(bitLength(bound) - 1, "m")]) {
      const ours = reference.readCiphertext(
        key,
        await (await publicKey.encrypt(m, { bound })).export(),
      );
      expect([reference.signed(key, reference.decrypt(key, ours.c)), ours.bound]).toEqual([
        m,
        bound,
      ]);
      const mask = options.variant
        ? power(key.h, 12345n, key.cipher)
        : reference.encrypt(key, 0n, 12345n);
      const theirs = (reference.encrypt(key, m, 1n) * mask) % key.cipher;
      expect(await privateKey.decrypt(reference.writeCiphertext(key, theirs, { bound }))).toBe(m);
    }
    await expectError(publicKey.encrypt(0n, { bound: bound + 1n }), "OVERFLOW");
    const computed = await (await publicKey.encrypt(7)).multiply(-6).export();
    const again = await paillier.importPrivateKey(await privateKey.export(), { allowWeak: true });
    expect(await again.decrypt(computed)).toBe(-42n);
  });
});

describe("numbers", () => {
  test.each([
    [-5, 0, "-5"],
    ["19.99", 2, "19.99"],
    ["9007199254740993", 0, "9007199254740993"],
    [" +7.50 ", 1, "7.5"],
    ["-.05", 3, "-0.050"],
    ["-0", 2, "0.00"],
    [-0, 0, "0"],
    ["12.", 0, "12"],
    [3n, 2, "3.00"],
    ["007", 0, "7"],
  ])("%s with %i decimals comes back as %s", async (value, decimals, expected) => {
    expect(await privateKey.decryptDecimal(await publicKey.encrypt(value, { decimals }))).toBe(
      expected,
    );
  });

  test.each([
    [0.1 + 0.2, /rounded/],
    [2 ** 53, /rounded/],
    [Number.NaN, /NaN/],
    ["1.234", /more than 2 digits/],
    ["1,000", /plain decimal/],
    ["1e3", /plain decimal/],
    ["", /plain decimal/],
    ["-", /plain decimal/],
    ["0x10", /plain decimal/],
    [null, /null/],
    [true, /boolean/],
    [[1], /Array/],
  ])("%s is refused", async (value, message) => {
    await expectError(publicKey.encrypt(value, { decimals: 2 }), "INVALID_ARGUMENT", message);
  });

  test("bounds are declared in the value's own units, and enforced", async () => {
    const options = { decimals: 2, bound: "10.50" };
    expect((await publicKey.encrypt("-10.50", options)).bound).toBe(11n);
    await expectError(publicKey.encrypt("10.51", options), "OVERFLOW");
    await expectError(publicKey.encrypt(2n ** 128n + 1n), "OVERFLOW");
    await expectError(publicKey.encrypt(0, { bound: -1 }), "INVALID_ARGUMENT");
    await expectError(publicKey.encrypt("1".repeat(20_000)), "LIMIT_EXCEEDED");
    await expectError(
      privateKey.decrypt(await publicKey.encrypt(5, { decimals: 2 })),
      "INVALID_ARGUMENT",
      /decryptDecimal/,
    );
  });

  test("nothing but the number depends on a value, an addend or a factor", async () => {
    const outside = async (value) => {
      const record = await (await publicKey.encrypt(value)).add(value).multiply(value).export();
      return [record.length, { ...reference.readCiphertext(key, record), c: 0n }];
    };
    for (const value of [65535, 65536, 10 ** 9, -1])
      expect(await outside(value)).toEqual(await outside(1));
  });
});

describe("arithmetic", () => {
  const leaf = fc.record({
    scaled: fc.bigInt(-(10n ** 20n), 10n ** 20n),
    decimals: fc.nat(4),
    bits: fc.integer({ min: 67, max: 330 }),
  });
  const { tree } = fc.letrec((tie) => ({
    tree: fc.oneof({ maxDepth: 5, depthSize: "large" }, leaf, tie("pair"), tie("plain")),
    pair: fc.tuple(fc.constantFrom("add", "subtract"), tie("tree"), tie("tree")),
    plain: fc.tuple(
      fc.constantFrom("add", "subtract", "multiply"),
      tie("tree"),
      leaf,
      fc.constant("plain"),
    ),
  }));
  const text = ({ scaled, decimals }) => {
    const digits = `${scaled < 0n ? -scaled : scaled}`.padStart(decimals + 1, "0");
    return `${scaled < 0n ? "-" : ""}${decimals ? `${digits.slice(0, -decimals)}.${digits.slice(-decimals)}` : digits}`;
  };
  const operand = (each) => [
    text(each),
    { decimals: each.decimals, bound: 2n ** BigInt(each.bits) },
  ];

  function exact(node) {
    if (!Array.isArray(node)) return node;
    const [x, y] = [exact(node[1]), exact(node[2])];
    if (node[0] === "multiply")
      return { scaled: x.scaled * y.scaled, decimals: x.decimals + y.decimals };
    const decimals = Math.max(x.decimals, y.decimals);
    const [a, b] = [x, y].map((each) => each.scaled * 10n ** BigInt(decimals - each.decimals));
    return { scaled: node[0] === "add" ? a + b : a - b, decimals };
  }

  async function encrypted(node) {
    if (!Array.isArray(node)) return publicKey.encrypt(...operand(node));
    return (await encrypted(node[1]))[node[0]](
      ...(node[3] ? operand(node[2]) : [await encrypted(node[2])]),
    );
  }

  test("random expressions are exact, or end in an overflow error", async () => {
    const seen = { exact: 0, OVERFLOW: 0 };
    const property = fc.asyncProperty(tree, async (node) => {
      const result = await encrypted(node).catch((error) => error);
      if (result instanceof Error) expect(result.code).toBe("OVERFLOW");
      else expect(await privateKey.decryptDecimal(await result.export())).toBe(text(exact(node)));
      seen[result.code ?? "exact"]++;
    });
    await fc.assert(property, { numRuns: 200 });
    expect(Math.min(seen.exact, seen.OVERFLOW)).toBeGreaterThan(5);
  });

  test("a computed result is re-randomised once, and a fresh one never", async () => {
    const fresh = await publicKey.encrypt(3);
    const zero = fresh.multiply(0);
    const [first, second] = await Promise.all([zero.export("raw"), zero.export("raw")]);
    expect([first === 1n, first === second, await privateKey.decryptRaw(first)]).toEqual([
      false,
      true,
      0n,
    ]);
    const bare = await fresh.export("raw");
    expect(await (await publicKey.importCiphertext(await fresh.export())).export("raw")).toBe(bare);
    for (const same of [
      fresh.add(0),
      fresh.multiply(1),
      await fresh.rerandomize(),
      await publicKey.sum([fresh]),
      await publicKey.dot([fresh], [1]),
    ]) {
      expect(await same.export("raw")).not.toBe(bare);
      expect(await privateKey.decrypt(same)).toBe(3n);
    }
  });

  test("a long synchronous loop of additions stays right", async () => {
    const one = await publicKey.encrypt(1);
    let total = one;
    for (let count = 1; count < 50_000; count++) total = total.add(one);
    expect(await privateKey.decrypt(total.add(total))).toBe(100_000n);
  });

  test("misuse is refused", async () => {
    const [a, foreign] = [await publicKey.encrypt(1), await other.publicKey.encrypt(1)];
    await expectError(() => a.add(foreign), "INVALID_CIPHERTEXT", /another key/);
    await expectError(() => a.multiply(a), "INVALID_ARGUMENT", /two ciphertexts/);
    await expectError(() => a.add("0.5"), "INVALID_ARGUMENT", /decimals/);
    await expectError(() => a.add(publicKey.encrypt(1)), "INVALID_ARGUMENT", /await/);
    await expectError(() => a.multiply(2n ** 64n + 1n), "OVERFLOW");
    await expectError(() => JSON.stringify({ a }), "INVALID_ARGUMENT", /export/);
    expect(() => structuredClone(a)).toThrow();
  });
});

describe("bad ciphertexts", async () => {
  const record = await (await publicKey.encrypt(5)).export();

  test("every changed byte, and every cut, is refused", async () => {
    for (let index = 0; index < record.length; index++) {
      await expectError(
        privateKey.decrypt(flipped(record, index)),
        /INVALID_CIPHERTEXT|UNSUPPORTED_VERSION/,
      );
      await expectError(
        publicKey.importCiphertext(record.subarray(0, index)),
        "INVALID_CIPHERTEXT",
      );
    }
    await expectError(other.privateKey.decrypt(record), "INVALID_CIPHERTEXT", /another key/);
    await expectError(
      privateKey.decrypt(Buffer.from(record).toString("base64")),
      "INVALID_CIPHERTEXT",
      /base64/,
    );
    await expectError(
      privateKey.decrypt(reference.writeCiphertext(key, 1n, { version: 2 })),
      "UNSUPPORTED_VERSION",
    );
    await expectError(privateKey.decrypt(undefined), "INVALID_ARGUMENT");
  });

  test("0, n, p and n^2 never decrypt", async () => {
    for (const c of [0n, key.n, key.cipher, -1n]) {
      await expectError(privateKey.decryptRaw(c), "INVALID_CIPHERTEXT");
      await expectError(publicKey.importCiphertext(c), "INVALID_CIPHERTEXT");
    }
    await expectError(privateKey.decryptRaw(key.p), "DECRYPTION_FAILED");
  });

  test("a value beyond its declared bound fails, and gives no number", async () => {
    const lie = (m) =>
      reference.writeCiphertext(key, reference.encrypt(key, m, 3n), { bound: 10n });
    expect(await privateKey.decrypt(lie(-10n))).toBe(-10n);
    for (const m of [11n, -11n, key.n / 2n])
      await expectError(privateKey.decrypt(lie(m)), "DECRYPTION_FAILED");
  });

  test("a subgroup key refuses -1 and a full r alike", async () => {
    const { privateKey, key } = await smallKeys({ variant: "subgroup", bits: 1024 });
    expect(
      key.alphas.map((alpha) => [
        bitLength(alpha),
        (key.p - 1n) % alpha === 0n,
        (key.q - 1n) % alpha === 0n,
      ]),
    ).toEqual([
      [256, true, false],
      [256, false, true],
    ]);
    const errors = await Promise.all(
      [key.cipher - 1n, reference.encrypt(key, 1n, 3n)].map((c) =>
        expectError(privateKey.decryptRaw(c), "DECRYPTION_FAILED"),
      ),
    );
    expect(errors[0].message).toBe(errors[1].message);
    await expectError(privateKey.export("phe"), "INVALID_KEY", /subgroup/);
  });

  test("the receiver's limits refuse a sender's larger scale or bound", async () => {
    const sent = await (await publicKey.encrypt("1.5", { decimals: 1, bound: 100 })).export();
    expect((await publicKey.importCiphertext(sent, { decimals: 2, bound: 100 })).decimals).toBe(1);
    await expectError(
      publicKey.importCiphertext(sent, { decimals: 0 }),
      "INVALID_CIPHERTEXT",
      /more decimals/,
    );
    await expectError(
      publicKey.importCiphertext(sent, { decimals: 2, bound: "99.99" }),
      "INVALID_CIPHERTEXT",
      /larger bound/,
    );
    await expectError(
      publicKey.importCiphertext(reference.writeCiphertext(key, 1n, { bound: key.n })),
      "OVERFLOW",
    );
    await expectError(
      publicKey.importCiphertext(reference.writeCiphertext(key, 1n, { decimals: 60_000 })),
      "INVALID_CIPHERTEXT",
    );
  });
});

test("in a batch, a bad item fails alone", async () => {
  const values = Array.from({ length: 41 }, (_, index) => BigInt(index - 20));
  const progress = [];
  const items = await publicKey.encryptMany(values, {
    onProgress: (event) => progress.push(event),
  });
  expect(progress.at(-1)).toEqual({ done: 41, total: 41 });
  items.splice(3, 0, "junk", await other.publicKey.encrypt(1), key.p);
  const results = await privateKey.decryptMany(items);
  expect(results.splice(3, 3).map(({ reason }) => reason.code)).toEqual([
    "INVALID_CIPHERTEXT",
    "INVALID_CIPHERTEXT",
    "DECRYPTION_FAILED",
  ]);
  expect(results.map(({ value }) => value)).toEqual(values);
  expect(
    await privateKey.decryptManyDecimal(await publicKey.encryptMany(["1.5"], { decimals: 1 })),
  ).toEqual([{ status: "fulfilled", value: "1.5" }]);
  expect([await publicKey.encryptMany([]), await privateKey.decryptMany([])]).toEqual([[], []]);
  await expectError(publicKey.encryptMany([1, 2.5]), "INVALID_ARGUMENT", /values\[1\]/);
});

test("raw residues wrap round", async () => {
  const { raw, n } = publicKey;
  const c = await raw.multiply(
    await raw.add(await raw.encrypt(n - 1n), reference.encrypt(key, 3n, 5n)),
    n - 4n,
  );
  expect(reference.decrypt(key, await raw.rerandomize(c))).toBe(n - 8n);
  for (const bound of [0n, 255n, 256n, n - 1n]) {
    expect(await raw.multiply(c, bound, { bound })).toBe(await raw.multiply(c, bound));
    expect(await raw.multiply(c, 0n, { bound })).toBe(1n);
  }
  await expectError(raw.multiply(c, 256n, { bound: 255n }), "OVERFLOW");
  await expectError(raw.multiply(c, 1n, { bound: 255 }), "INVALID_ARGUMENT");
  await expectError(raw.encrypt(n), "INVALID_ARGUMENT");
  await expectError(raw.add(c, n), "INVALID_CIPHERTEXT");
});

describe("keys", () => {
  test.each(Object.entries(pemVariants(sampleKey("paillier-2048"))))(
    "import with %s",
    async (_, input) => {
      expect(await (await paillier.importPrivateKey(input)).export()).toBe(
        sampleKey("paillier-2048"),
      );
    },
  );

  test("the wrong thing is named", async () => {
    await expectError(paillier.importPublicKey(await publicKey.export()), "WEAK_KEY");
    await expectError(
      paillier.importPrivateKey(await publicKey.export()),
      "INVALID_KEY",
      /found a paillier public key/,
    );
    await expectError(
      paillier.importPublicKey(sampleKey("elgamal-2048-4")),
      "INVALID_KEY",
      /elgamal/,
    );
    await expectError(paillier.importPublicKey({ kty: "RSA", n: "AQAB" }), "INVALID_KEY", /RSA/);
    await expectError(paillier.importPublicKey(undefined), "INVALID_ARGUMENT");
    await expectError(paillier.importPublicKey({ n: 1n << 20_000n, g: 3n }), "LIMIT_EXCEEDED");
  });

  test("a key whose fields do not agree is refused", async () => {
    const { kind, fields } = readContainer(await publicKey.export("der"));
    const changed = (index, field) => writeContainer(kind, fields.with(index, field));
    for (const h of [0n, 1n, key.cipher - 1n, key.p, key.n + 1n]) {
      await expectError(
        paillier.importPublicKey(changed(3, fixed(h, key.cipher)), { allowWeak: true }),
        "INVALID_KEY",
      );
    }
    await expectError(
      paillier.importPublicKey(changed(0, minimal(key.n + 1n)), { allowWeak: true }),
      "INVALID_KEY",
      /even/,
    );
    const secret = (half, ...primes) =>
      paillier.importPrivateKey(
        writeContainer("trapdoor paillier private key", [half, ...primes.map(minimal)]),
        { allowWeak: true },
      );
    await expectError(secret(changed(1, [1]), key.p, key.q + 2n), "INVALID_KEY");
    await expectError(secret(changed(1, [1]), 1n, key.n), "INVALID_KEY");
    await expectError(
      secret(changed(3, fixed(reference.encrypt(key, 1n, 3n), key.cipher)), key.p, key.q),
      "INVALID_KEY",
      /does not decrypt/,
    );
  });

  test.each([
    [{ bits: 1024 }, "WEAK_KEY"],
    [{ bits: 16_386 }, "LIMIT_EXCEEDED"],
    [{ bits: 2049 }, "INVALID_ARGUMENT"],
    [{ s: 0 }, "LIMIT_EXCEEDED"],
    [{ bits: 2048, s: 16 }, "LIMIT_EXCEEDED"],
    [{ bits: 16_384, s: 2 }, "LIMIT_EXCEEDED"],
    [{ variant: "signing" }, "INVALID_ARGUMENT"],
  ])("generation refuses %j", (options, code) =>
    expectError(paillier.generateKeyPair(options), code),
  );

  test("a destroyed key decrypts nothing", async () => {
    const { publicKey, privateKey } = await smallKeys();
    privateKey.destroy();
    await expectError(privateKey.decrypt(await publicKey.encrypt(1)), "KEY_DESTROYED");
    await expectError(privateKey.export("phe"), "KEY_DESTROYED");
  });
});

describe("signatures", async () => {
  const signer = await paillier.generateSigningKeyPair(WEAK);
  const numbers = reference.readPublicKey(await signer.publicKey.export("der"));
  const signature = await signer.privateKey.sign("text", { label: "a" });

  test("verify here and in the reference, and only for their message and label", async () => {
    expect(reference.verifySignature(numbers, utf8("text"), "a", signature)).toBe(true);
    const imported = await paillier.importSigningPublicKey(await signer.publicKey.export(), {
      allowWeak: true,
    });
    const [first, second] = readRecord("signature", numbers.fingerprint, signature).map(toBigint);
    const shifted = (x, y) => writeRecord("signature", numbers.fingerprint, [x, y].map(minimal));
    const wrong = [
      flipped(signature, 50),
      signature.subarray(1),
      shifted(first + numbers.n, second),
      shifted(first, second + numbers.n),
      "",
    ];
    const cases = [
      ["text", signature, "a"],
      ["texu", signature, "a"],
      ["text", signature, "b"],
      ...wrong.map((each) => ["text", each, "a"]),
    ];
    const verdicts = await Promise.all(
      cases.map(([message, each, label]) => imported.verify(message, each, { label })),
    );
    expect(verdicts).toEqual(cases.map((_, index) => index === 0));
  });

  test("the permutation matches the reference, and inverts", async () => {
    const image = await signer.publicKey.permute(5n + 7n * numbers.n);
    expect([image, await signer.privateKey.invert(image)]).toEqual([
      reference.encrypt(numbers, 5n, 7n),
      5n + 7n * numbers.n,
    ]);
    await expectError(signer.publicKey.permute(5n), "INVALID_ARGUMENT");
    await expectError(signer.privateKey.invert(numbers.n), "INVALID_CIPHERTEXT");
  });

  test("signing keys and encryption keys do not mix", async () => {
    await expectError(
      paillier.importPrivateKey(await signer.privateKey.export()),
      "INVALID_KEY",
      /signing/,
    );
    await expectError(paillier.importSigningPrivateKey(await privateKey.export()), "INVALID_KEY");
  });
});
