import { checkPrimeSync } from "node:crypto";
import { configure, elgamal, engine } from "trapdoor-wasm";
import { describe, expect, test } from "vitest";
import * as reference from "../reference/elgamal.js";
import * as envelope from "../reference/envelope.js";
import { bitLength, power, toBytes } from "../reference/numbers.js";
import { expectBytes, expectError, sampleKey, seededBigint, utf8 } from "../support/helpers.js";

const message = utf8("— € 😀 漢字");

async function generate(bits, parts) {
  const { privateKey } = await elgamal.generateKeyPair({ bits, parts, allowWeak: true });
  return [privateKey, reference.readKey(await privateKey.export("der"))];
}

test.each([
  [512, 1],
  [512, 2],
  [770, 3],
  [1024, 4],
])("a %i-bit key of %i parts follows the equations, both ways", async (bits, parts) => {
  const [key, numbers] = await generate(bits, parts);
  const { n, p, q, b, digits } = numbers;
  expect([bitLength(n), p * q, key.publicKey.bits, key.publicKey.parts]).toEqual([
    bits,
    n,
    bits,
    parts,
  ]);
  expect([p, q, p / 2n, q / 2n].every((prime) => checkPrimeSync(prime))).toBe(true);
  expect(key.publicKey.fingerprint).toBe(numbers.fingerprint.toString("hex"));
  for (const [side, prime] of [p, q].entries()) {
    const x = digits
      .filter((_, i) => i % 2 === side)
      .reduce((sum, digit, i) => sum + (digit << (b * BigInt(i))), 0n);
    expect(power(numbers.g, x, prime)).toBe(numbers.u % prime);
    expect(power(numbers.g, prime / 2n, prime)).toBe(1n);
  }
  for (const digit of parts > 1 ? digits : [])
    expect(bitLength(digit)).toBeGreaterThan(Number(b) + 90);

  const label = "form 7";
  const batch = await key.publicKey.encryptMany([message, message, message], { label });
  for (const sealed of [await key.publicKey.encrypt(message, { label }), ...batch]) {
    expectBytes(reference.decrypt(numbers, sealed, label), message);
    const v = reference.parts(numbers, sealed);
    expect(v.slice(1)).toEqual(v.slice(0, -1).map((each) => power(each, 1n << b, n)));
  }
  expect(new Set(batch.map(String)).size).toBe(3);
  const theirs = reference.encrypt(
    numbers,
    reference.encapsulate(numbers, seededBigint(bits - 3, 1)),
    message,
    label,
  );
  expectBytes(await key.decrypt(theirs, { label }), message);
});

test.each([
  [0, [[0, 1, 2, 3]]],
  [
    2,
    [
      [0, 1],
      [2, 3],
    ],
  ],
  [3, [[0], [1], [2, 3]]],
  [5, [[0], [1], [2], [3]]],
])("%i workers share one decryption as %j", async (workers, shares) => {
  const key = await elgamal.importPrivateKey(sampleKey("elgamal-3072-4"));
  const sealed = await key.publicKey.encrypt(message);
  configure({ workers });
  await engine();
  const reports = [];
  expectBytes(await key.decrypt(sealed, { onPart: (report) => reports.push(report) }), message);
  expect(reports.map((report) => report.parts).sort()).toEqual(shares);
  expect(new Set(reports.map((report) => report.worker)).size).toBe(shares.length);
  expect(
    reports.every(
      (report) => (report.worker === null) === (workers === 0) && report.milliseconds > 0,
    ),
  ).toBe(true);
});

describe.each([0, 2])("forged headers, with %i workers", async (workers) => {
  const key = await elgamal.importPrivateKey(sampleKey("elgamal-2048-4"));
  const numbers = reference.readKey(await key.export("der"));
  const honest = reference.encapsulate(numbers, seededBigint(2040, 2));
  const sealed = reference.encrypt(numbers, honest, message);
  const { n, p, k } = numbers;
  const { v } = honest;
  const decrypt = (ciphertext) => {
    configure({ workers });
    return key.decrypt(ciphertext);
  };
  const withParts = (parts) =>
    Buffer.concat([
      envelope.header(1, Buffer.concat(parts.map((each) => toBytes(each, k)))),
      envelope.parse(sealed, 1).body,
    ]);

  test("a part that is negated or swapped fails like a wrong label", async () => {
    expectBytes(await decrypt(withParts(v)), message);
    const wrongLabel = await expectError(key.decrypt(sealed, { label: "x" }), "DECRYPTION_FAILED");
    for (const parts of [...v.map((each, i) => v.with(i, n - each)), [v[1], v[0], v[2], v[3]]]) {
      expect(await expectError(decrypt(withParts(parts)), "DECRYPTION_FAILED")).toEqual(wrongLabel);
    }
  });

  test("a part that is dropped or appended", async () => {
    for (const parts of [v.slice(1), [...v, v[0]]])
      await expectError(decrypt(withParts(parts)), "INVALID_CIPHERTEXT", /another size/);
  });

  test("a part that is no unit, even under the key that its owner would derive", async () => {
    for (const bad of [0n, n, p, numbers.q, n + 1n]) {
      for (const parts of [v.with(0, bad), v.with(3, bad)]) {
        const forged = reference.encrypt(
          numbers,
          { v: parts, w: reference.sharedSecret(numbers, parts) },
          message,
        );
        await expectError(decrypt(forged), "DECRYPTION_FAILED");
      }
    }
  });
});

test("a self-made (v, -v_1) opens under every key, so it shows no digit's parity", async () => {
  const parities = new Set();
  while (parities.size < 4) {
    const [key, numbers] = await generate(512, 2);
    parities.add(`${numbers.digits[2] % 2n}${numbers.digits[3] % 2n}`);
    const { v, w } = reference.encapsulate(numbers, seededBigint(500, 3));
    const parts = [v[0], numbers.n - v[1]];
    expectBytes(await key.decrypt(reference.encrypt(numbers, { v: parts, w }, message)), message);
    await expectError(
      key.decrypt(reference.encrypt(numbers, { v: parts, w: numbers.n - w }, message)),
      "DECRYPTION_FAILED",
    );
  }
});

describe("key generation", () => {
  test.each([
    [{ bits: 1024 }, "WEAK_KEY", /allowWeak/],
    [{ bits: 256, allowWeak: true }, "LIMIT_EXCEEDED", /512/],
    [{ bits: 16_386 }, "LIMIT_EXCEEDED", /16384/],
    [{ bits: 2049 }, "INVALID_ARGUMENT", /even/],
    [{ bits: "2048" }, "INVALID_ARGUMENT", /number/],
    [{ bits: 2 ** 32 + 2048 }, "INVALID_ARGUMENT", /whole number/],
    [{ bits: 2048, parts: 9 }, "LIMIT_EXCEEDED", /1 to 8 parts/],
    [{ bits: 8192, parts: 17 }, "LIMIT_EXCEEDED", /1 to 16 parts/],
    [{ parts: 0 }, "INVALID_ARGUMENT", /parts/],
    [{ size: 2048 }, "INVALID_ARGUMENT", /Unknown option "size"/],
    [2048, "INVALID_ARGUMENT", /an object/],
  ])("refuses %j", (options, code, text) =>
    expectError(elgamal.generateKeyPair(options), code, text),
  );

  test("reports progress up to the second prime", async () => {
    const events = [];
    await elgamal.generateKeyPair({
      bits: 1024,
      allowWeak: true,
      onProgress: (event) => events.push(event),
    });
    expect(events.at(-1)).toMatchObject({ done: 2, total: 2 });
    expect(events.map((event) => event.trials)).toEqual(
      events.map((event) => event.trials).sort((a, b) => a - b),
    );
  });

  test.each([0, 2])("gives an estimate and can be cancelled, with %i workers", async (workers) => {
    configure({ workers });
    const controller = new AbortController();
    const onProgress = ({ remainingMilliseconds }) => {
      if (remainingMilliseconds > 0) setTimeout(() => controller.abort("enough"));
    };
    await expect(
      elgamal.generateKeyPair({ bits: 6144, signal: controller.signal, onProgress }),
    ).rejects.toBe("enough");
    await expect(elgamal.generateKeyPair({ signal: controller.signal })).rejects.toBe("enough");
    expect((await generate(512))[0].publicKey.parts).toBe(2);
  });
});
