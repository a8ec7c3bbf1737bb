import { verifiable } from "trapdoor-wasm";
import { cmp14, lepcov } from "trapdoor-wasm/insecure";
import { describe, expect, test } from "vitest";
import { mod } from "../reference/numbers.js";
import * as reference from "../reference/verifiable.js";
import { expectError, flipped, seededBigint } from "../support/helpers.js";
import { WEAK } from "../support/paillier.js";

const { publicKey, privateKey } = await verifiable.generateKeyPair({ ...WEAK, bits: 514 });
const open = async (key, id) => reference.readDataset(await key.export("der"), id);
const { id, rows } = await privateKey.encryptDataset(["100", "-2.50", "0.01"], {
  decimals: 2,
  bound: 1000,
});
const [dataset, weights] = [await open(publicKey, id), [3n, -2n, 7n]];
const query = { dataset: id, weights };
const result = await publicKey.evaluate(rows, weights);

test("rows and results agree with the reference", async () => {
  const items = rows.map((row) => reference.readRow(dataset, row));
  expect(reference.equationsHold(dataset, items[1], [0n, 1n])).toBe(true);
  expect(reference.readResult(dataset, result)).toEqual(
    reference.evaluate(dataset, items, weights),
  );
  expect(reference.equationsHold(dataset, reference.readResult(dataset, result), weights)).toBe(
    true,
  );
  const [auditor, owner] = [
    await verifiable.importPublicKey(await publicKey.export(), { allowWeak: true }),
    await verifiable.importPrivateKey(await privateKey.export(), { allowWeak: true }),
  ];
  expect([await auditor.verify(result, query), await owner.decryptDecimal(result, query)]).toEqual([
    true,
    "305.07",
  ]);
  await expectError(privateKey.decrypt(result, query), "INVALID_ARGUMENT", /Decimal/);
});

test("honest sums with random signed weights always verify, at any length", async () => {
  const values = Array.from({ length: 2100 }, (_, index) => seededBigint(30, index) - 2n ** 29n);
  const large = await privateKey.encryptDataset(values);
  for (const [count, bits] of [
    [1, 2],
    [2, 300],
    [5, 64],
    [64, 3],
    [131, 40],
    [2100, 20],
  ]) {
    const factors = Array.from(
      { length: count },
      (_, index) =>
        (seededBigint(bits, `${count} ${index}`) | BigInt(index === 0)) - 2n ** BigInt(bits - 1),
    );
    const sum = await publicKey.evaluate(large.rows.slice(0, count), factors);
    expect(await privateKey.decrypt(sum, { dataset: large.id, weights: factors })).toBe(
      factors.reduce((total, factor, index) => total + factor * values[index], 0n),
    );
  }
});

test("a wrong result never verifies or decrypts", async () => {
  const [item, { n }] = [reference.readResult(dataset, result), dataset];
  const forged = (change) => reference.writeResult(dataset, { ...item, ...change });
  const other = await privateKey.encryptDataset(["100", "-2.50", "0.01"], {
    decimals: 2,
    bound: 1000,
  });
  const unreduced = [
    { c: 0n, b: 0n },
    { a: item.a + n, x: (item.x * dataset.g1) % dataset.ns },
    { s: item.s + n, x: (item.x * dataset.g0) % dataset.ns },
  ];
  for (const change of unreduced)
    expect(reference.equationsHold(dataset, { ...item, ...change }, weights)).toBe(true);
  const wrong = [
    ...unreduced.map((change) => [forged(change), query]),
    [forged({ c: (item.c * (1n + n)) % (n * n), a: (item.a + 1n) % n }), query],
    [forged({ c: 1n, a: 0n, b: 1n, s: 0n, x: 1n }), { dataset: id, weights: [0, 0, 0] }],
    [result, { ...query, dataset: other.id }],
    [result, { ...query, dataset: id.replace("-2-", "-1-") }],
    [result, { ...query, weights: [-2n, 3n, 7n] }],
    [result, { ...query, weights: [3n, -2n] }],
    [rows[0], { ...query, weights: [1] }],
    [result.subarray(0, -1), query],
    ...Array.from({ length: 30 }, (_, step) => [
      flipped(result, Math.floor((step * result.length) / 30)),
      query,
    ]),
  ];
  for (const args of wrong) {
    expect(await publicKey.verify(...args)).toBe(false);
    await expectError(privateKey.decryptDecimal(...args), "INVALID_PROOF");
  }
  await expectError(
    publicKey.evaluate([rows[1], rows[0]], [1, 2]),
    "INVALID_CIPHERTEXT",
    /^rows\[0\].*row 1/,
  );
  await expectError(
    publicKey.evaluate([rows[0], other.rows[1]], [1, 2]),
    "INVALID_CIPHERTEXT",
    /^rows\[1\].*another dataset/,
  );
  await expectError(
    publicKey.evaluate([rows[0], flipped(rows[1], 200)], [1, 2]),
    "INVALID_CIPHERTEXT",
    /^rows\[1\].*damaged/,
  );
});

test("a weight that could wrap the sum round is refused at decryption", async () => {
  const half = { dataset: id, weights: [(dataset.n + 1n) / 2n] };
  const halved = await publicKey.evaluate(rows.slice(0, 1), half.weights);
  expect(await publicKey.verify(halved, half)).toBe(true);
  await expectError(privateKey.decryptDecimal(halved, half), "OVERFLOW");
  await expectError(publicKey.evaluate(rows, [dataset.n, 0, 0]), "OVERFLOW");
});

test("bad arguments are refused", async () => {
  for (const factors of [[0, 0, 0], [1], [1, 2, 0.5]])
    await expectError(publicKey.evaluate(rows, factors), "INVALID_ARGUMENT");
  for (const options of [
    undefined,
    { weights },
    { dataset: id },
    { dataset: id.slice(0, 40), weights },
  ]) {
    await expectError(publicKey.verify(result, options), "INVALID_ARGUMENT");
  }
  await expectError(
    publicKey.verify(result, { dataset: id.replace("v1", "v2"), weights }),
    "UNSUPPORTED_VERSION",
  );
  await expectError(
    publicKey.verify(result.with(4, 2), { dataset: id, weights }),
    "UNSUPPORTED_VERSION",
  );
  await expectError(privateKey.encryptDataset([1, 11], { bound: 10 }), "OVERFLOW", /values\[1\]/);
});

test("a writer numbers rows in the order of the calls, with no gap, and cannot be copied", async () => {
  const writer = await privateKey.createDataset();
  const calls = [
    writer.appendMany([1, 2, 3]),
    writer.appendMany([9], { signal: AbortSignal.abort() }),
    writer.append("x"),
    writer.append(4),
  ];
  const made = (await Promise.allSettled(calls)).flatMap(({ value }) => value ?? []);
  const places = { dataset: writer.id, weights: [1000, 100, 10, 1] };
  expect([
    writer.length,
    await privateKey.decrypt(await publicKey.evaluate(made, places.weights), places),
  ]).toEqual([4, 1234n]);
  expect(() => structuredClone(writer)).toThrow();
  await expectError(() => JSON.stringify(writer), "INVALID_ARGUMENT");
});

describe("the schemes as printed", () => {
  /** Shifts row 0 of one dataset by 1,000,000, with no secret, from row 0 of another. */
  async function forge(scheme) {
    const keys = await scheme.generateKeyPair(WEAK);
    const made = [
      await keys.privateKey.encryptDataset([100]),
      await keys.privateKey.encryptDataset([5]),
    ];
    const [first, second] = await Promise.all(made.map((each) => open(keys.publicKey, each.id)));
    const [x, y] = [
      reference.readRow(first, made[0].rows[0]),
      reference.readRow(second, made[1].rows[0]),
    ];
    const [{ n, ns, g0, g1, e }, raise] = [
      first,
      (base, exponent) => reference.signedPower(base, exponent, first.ns),
    ];
    // w^N = g0^ds g1^da if both rows share h_0. So multiplying x by w^k adds e k da to a.
    const [w, ds, da] = [(raise(x.x, e) * raise(y.x, -second.e)) % ns, x.s - y.s, x.a - y.a];
    const k = (1_000_000n * reference.signedPower(e * da, -1n, n)) % n;
    const [a, s] = [x.a + e * k * da, x.s + e * k * ds];
    const excess = (g, sum) => raise(g, (mod(sum, e * n) - sum) / (e * n));
    const item = {
      c: (x.c * (1n + 1_000_000n * n)) % (n * n),
      a: mod(a, e * n),
      b: x.b,
      s: mod(s, e * n),
      x: (x.x * raise(w, k) * excess(g0, s) * excess(g1, a)) % ns,
    };
    return keys.privateKey.decrypt(reference.writeResult(first, item), {
      dataset: made[0].id,
      weights: [1],
    });
  }

  test("the two-dataset forgery passes in both, and fails in verifiable", async () => {
    expect([await forge(cmp14), await forge(lepcov)]).toEqual([1_000_100n, 1_000_100n]);
    await expectError(forge(verifiable), "INVALID_PROOF");
  });

  test("CMP14 rejects an honest sum that LEPCoV accepts, and verifiable refuses their keys", async () => {
    const verdicts = [];
    for (const scheme of [cmp14, lepcov]) {
      const keys = await scheme.generateKeyPair(WEAK);
      const made = await keys.privateKey.encryptDataset(new Array(30).fill(1));
      const ones = { dataset: made.id, weights: new Array(30).fill(1) };
      verdicts.push(
        await keys.publicKey.verify(await keys.publicKey.evaluate(made.rows, ones.weights), ones),
      );
      await expectError(
        verifiable.importPublicKey(await keys.publicKey.export()),
        "INVALID_KEY",
        /forgeable/,
      );
    }
    expect(verdicts).toEqual([false, true]);
  });
});
