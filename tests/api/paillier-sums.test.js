import { configure } from "trapdoor-wasm";
import { describe, expect, test } from "vitest";
import * as reference from "../reference/paillier.js";
import { writeRecord } from "../reference/record.js";
import { expectError, flipped, seededBigint } from "../support/helpers.js";
import { smallKeys } from "../support/paillier.js";

const { publicKey, privateKey, key } = await smallKeys();
const other = await smallKeys();
const values = Array.from({ length: 2500 }, (_, index) => seededBigint(40, index) - 2n ** 39n);
const total = values.reduce((sum, value) => sum + value);
const ciphertexts = await publicKey.encryptMany(values);
const records = await Promise.all(ciphertexts.map((each) => each.export()));

describe.each([0, 2])("with %i workers", (workers) => {
  test("a sum of objects, exports and partial sums is exact", async () => {
    configure({ workers });
    async function* stream() {
      yield* records.slice(1000);
    }
    const partial = [
      await publicKey.sum(ciphertexts.slice(0, 1000)),
      await (await publicKey.sum(stream())).export(),
    ];
    expect(await privateKey.decrypt(await publicKey.sum(partial))).toBe(total);
    expect(
      await privateKey.decrypt(
        await publicKey.sum(new Set(ciphertexts.map((each) => each.add(1)))),
      ),
    ).toBe(total + 2500n);
  });

  test.each([1, 2, 33, 1100])("a dot product of %i terms is exact", async (count) => {
    configure({ workers });
    const weights = Array.from(
      { length: count },
      (_, index) =>
        [2n ** 32n, -(2n ** 32n), 0n][index] ?? seededBigint(33, `w${index}`) - 2n ** 32n,
    );
    const expected = weights.reduce((sum, weight, index) => sum + weight * values[index], 0n);
    for (const options of [{}, { bound: 2n ** 32n }]) {
      expect(
        await privateKey.decrypt(await publicKey.dot(records.slice(0, count), weights, options)),
      ).toBe(expected);
    }
  });
});

test("scales are aligned, and an empty sum is zero", async () => {
  const mixed = await Promise.all(
    [
      ["1.5", 1],
      ["2", 0],
      ["-0.001", 3],
      ["4.5", 1],
    ].map(([value, decimals]) => publicKey.encrypt(value, { decimals })),
  );
  expect(await privateKey.decryptDecimal(await publicKey.sum(mixed))).toBe("7.999");
  expect(
    await privateKey.decryptDecimal(
      await publicKey.dot(mixed, ["0.5", "1", "1000", "-2"], { decimals: 1 }),
    ),
  ).toBe("-7.2500");
  const late = await publicKey.sum(
    ciphertexts
      .toSpliced(1100, 0, mixed[0])
      .concat(mixed[2], mixed[3])
      .concat(mixed[2].multiply(-1)),
  );
  expect(await privateKey.decryptDecimal(late)).toBe(`${total + 6n}.000`);
  expect(await privateKey.decryptDecimal(await publicKey.sum([], { decimals: 2 }))).toBe("0.00");
  expect(await privateKey.decrypt(await publicKey.dot([], []))).toBe(0n);
});

test("a bad item is refused with its position", async () => {
  const bad = [0n, key.n, key.p].map((c) => reference.writeCiphertext(key, c));
  for (const item of [...bad, flipped(records[0], 99), await other.publicKey.encrypt(1)]) {
    await expectError(
      publicKey.sum(records.with(1500, item)),
      "INVALID_CIPHERTEXT",
      /^ciphertexts\[1500\]/,
    );
    await expectError(
      publicKey.dot([records[0], item], [1, 0]),
      "INVALID_CIPHERTEXT",
      /^ciphertexts\[1\]/,
    );
  }
  await expectError(publicKey.sum([ciphertexts[0], 5]), "INVALID_ARGUMENT", /^ciphertexts\[1\]/);
  await expectError(
    publicKey.sum(records, { bound: 2n ** 100n }),
    "INVALID_CIPHERTEXT",
    /\[0\].*larger bound/,
  );
  const large = await publicKey.encrypt(1, { bound: key.n / 7n });
  await expectError(publicKey.sum([large, large, large]), "OVERFLOW", /^ciphertexts\[2\]/);
  await expectError(publicKey.sum(records[0]), "INVALID_ARGUMENT");
  await expectError(
    publicKey.dot(records, [1]),
    "INVALID_ARGUMENT",
    /2500 ciphertexts but 1 weights/,
  );
});

test("changing the inputs after the call changes nothing", async () => {
  const copies = records.slice(0, 3).map((record) => record.slice());
  const pending = [publicKey.sum(copies), publicKey.dot(copies, [1, 1, 1])];
  for (const copy of copies.splice(0)) copy.fill(0);
  for (const result of pending)
    expect(await privateKey.decrypt(await result)).toBe(values[0] + values[1] + values[2]);
});

test("cancelling ends an endless sum, and closes its source", async () => {
  const [controller, closed] = [new AbortController(), []];
  function* endless() {
    try {
      for (;;) yield ciphertexts[0];
    } finally {
      closed.push(true);
    }
  }
  const onProgress = ({ done }) => done > 5000 && controller.abort("enough");
  await expect(publicKey.sum(endless(), { signal: controller.signal, onProgress })).rejects.toBe(
    "enough",
  );
  await expect.poll(() => closed).toEqual([true]);
});

describe("vectors", () => {
  const options = { bound: 1000, additions: 3 };
  const list = Array.from(
    { length: 100 },
    (_, index) => [1000n, -1000n][index % 7] ?? BigInt(index * 7 - 300),
  );

  test("add slot by slot up to the declared number of additions, and no further", async () => {
    const vector = await publicKey.encryptVector(list, options);
    expect([vector.length, vector.ciphertexts]).toEqual([100, 3]);
    const sum = await publicKey.sumVectors([vector, await vector.export(), vector.add(vector)]);
    const expected = list.map((value) => 4n * value);
    expect(reference.decryptVector(key, await sum.export())).toEqual(expected);
    expect(await privateKey.decryptVector(await sum.export())).toEqual(expected);
    expect(
      await privateKey.decryptVector(vector.multiply(-2, { bound: 3 }).subtract(vector)),
    ).toEqual(list.map((value) => -3n * value));
    await expectError(() => sum.add(vector), "OVERFLOW", /additions/);
    await expectError(() => vector.multiply(1, { bound: 5 }), "OVERFLOW");
  });

  test("sum in any number", async () => {
    const vector = await publicKey.encryptVector(list, { bound: 1000 });
    const sum = await publicKey.sumVectors(new Array(230).fill(await vector.export()));
    expect(await privateKey.decryptVector(await sum.export())).toEqual(
      list.map((value) => 230n * value),
    );
  });

  test("export the same bytes to every caller, though one of them cancels", async () => {
    const vector = await publicKey.encryptVector(list, { bound: 1000 });
    const [sum, controller] = [vector.add(vector), new AbortController()];
    const calls = [sum.export({ signal: controller.signal }), sum.export(), sum.export()];
    controller.abort("enough");
    const value = expect.any(Uint8Array);
    const [first, second, third] = await Promise.allSettled(calls);
    expect([first, second]).toMatchObject([{ reason: "enough" }, { value }]);
    expect([third.value, await sum.export()]).toEqual([second.value, second.value]);
  });

  test("hold decimals, and values as wide as a plaintext", async () => {
    const prices = await publicKey.encryptVector(["1.25", "-3"], { decimals: 2, bound: 10 });
    expect(await privateKey.decryptVectorDecimal(prices.add(prices))).toEqual(["2.50", "-6.00"]);
    for (const bound of [key.n / 3n - 1n, 2n ** 254n - 1n, 2n ** 169n - 1n, 1n]) {
      const wide = [bound, bound, bound, -bound, -bound, -bound];
      expect(
        await privateKey.decryptVector(
          await publicKey.encryptVector(wide, { bound, additions: 0 }),
        ),
      ).toEqual(wide);
    }
  });

  test("refuse what does not fit", async () => {
    const vector = await publicKey.encryptVector([1, 2], options);
    await expectError(publicKey.encryptVector([1, 1001], options), "OVERFLOW", /values\[1\]/);
    await expectError(publicKey.encryptVector([1]), "INVALID_ARGUMENT", /bound/);
    await expectError(publicKey.encryptVector([], options), "LIMIT_EXCEEDED");
    await expectError(
      publicKey.sumVectors([vector, await publicKey.encryptVector([1], options)]),
      "INVALID_CIPHERTEXT",
      /^vectors\[1\]/,
    );
    const crowded = writeRecord("vector", key.fingerprint, new Array(10_005).fill([1]));
    await expectError(publicKey.importVector(crowded), "INVALID_CIPHERTEXT", /fields/);
    await expectError(other.privateKey.decryptVector(vector), "INVALID_CIPHERTEXT", /another key/);
    await expectError(
      publicKey.importVector(await vector.export(), { bound: 999 }),
      "INVALID_CIPHERTEXT",
    );
    await expectError(
      publicKey.importCiphertext(await vector.export()),
      "INVALID_CIPHERTEXT",
      /packed vector/,
    );
  });
});
